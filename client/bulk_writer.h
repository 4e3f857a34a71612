#ifndef CITECAST_CLIENT_BULK_WRITER_H_
#define CITECAST_CLIENT_BULK_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/client.h"

namespace citecast {

// Sends any number of events in order, in batches over one stream. The caller
// runs a few batches ahead of the server and then waits, so memory is bounded.
// A broken stream is reopened, and the unanswered batches are sent again, on
// the terms of Client::Submit(). After an error any of the events without a
// receipt may have been applied. For one thread at a time.
class BulkWriter {
 public:
  using OnReceipt = std::function<void(const v1::Receipt&)>;

  explicit BulkWriter(const Client& client);
  // Without Finish(), abandons the events that have no receipt yet.
  ~BulkWriter();

  // `on_receipt` is called from this or a later Write() or Finish(). An event
  // too large for any message is not sent, and is rejected at once; all other
  // receipts come in order.
  absl::Status Write(v1::Event event, OnReceipt on_receipt);

  // Waits until every event is applied, and returns a sequence number at which
  // queries see them all (0 if there were none). The writer is then spent.
  absl::StatusOr<uint64_t> Finish();

 private:
  class Stream;

  struct Batch {
    std::shared_ptr<const v1::SubmitStreamRequest> request;
    std::vector<OnReceipt> callbacks;
  };

  void SendBatch();
  // Opens a stream in place of any other, and sends the unanswered batches.
  void OpenStream();
  // The answer to the oldest unanswered batch.
  absl::StatusOr<v1::SubmitStreamResponse> AwaitResponse();
  // Hands out receipts until at most `batches` are unanswered.
  absl::Status AwaitReceipts(size_t batches);

  const std::shared_ptr<const Connection> connection_;
  std::unique_ptr<Stream> stream_;  // Null until there is a batch to send.
  absl::Status status_;
  v1::SubmitStreamRequest batch_;
  size_t batch_bytes_ = 0;
  std::vector<OnReceipt> batch_callbacks_;
  std::deque<Batch> unanswered_;
  uint64_t sequence_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_BULK_WRITER_H_
