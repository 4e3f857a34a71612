#include "client/bulk_writer.h"

#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "client/connection.h"
#include "google/protobuf/io/coded_stream.h"

namespace citecast {
namespace {

constexpr size_t kMaxMessageBytes = size_t{4} << 20;
constexpr size_t kBatchBytes = size_t{1} << 20;
// Leaves each receipt 4 KiB of the response.
constexpr size_t kBatchEvents = 1024;
constexpr size_t kBatchesAhead = 4;

// With its tag and length.
size_t BytesInBatch(const v1::Event& event) {
  const size_t bytes = event.ByteSizeLong();
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(bytes) +
         bytes;
}

v1::Receipt TooLarge(size_t bytes) {
  v1::Receipt receipt;
  receipt.set_outcome(v1::OUTCOME_REJECTED);
  receipt.set_error(absl::StrCat("event: ", bytes,
                                 " bytes is over the message limit of ",
                                 kMaxMessageBytes));
  return receipt;
}

}  // namespace

// One SubmitStream call. Responses are read on a thread of their own, or the
// two sides could each block in a write that the other is not reading.
class BulkWriter::Stream {
 public:
  explicit Stream(std::shared_ptr<const Connection> connection)
      : connection_(std::move(connection)),
        stub_(connection_->channel),
        call_(stub_.SubmitStream(&context_)),
        reader_([this] { ReadResponses(); }) {}

  ~Stream() {
    if (!reader_.joinable()) return;
    context_.TryCancel();
    Close().IgnoreError();
  }

  // A failure shows as a missing response.
  void Send(const v1::SubmitStreamRequest& batch) { call_->Write(batch); }

  // Waits for the next response. Empty once the call has ended.
  std::optional<v1::SubmitStreamResponse> Receive() {
    const auto ready = [this] { return !responses_.empty() || ended_; };
    const absl::MutexLock lock(&mutex_, absl::Condition(&ready));
    if (responses_.empty()) return std::nullopt;
    v1::SubmitStreamResponse response = std::move(responses_.front());
    responses_.pop_front();
    return response;
  }

  // Waits for the call to end. Call it once.
  absl::Status Close() {
    call_->WritesDone();
    reader_.join();
    return connection_->ToStatus(call_->Finish());
  }

 private:
  void ReadResponses() {
    while (true) {
      v1::SubmitStreamResponse response;
      const bool read = call_->Read(&response);
      const absl::MutexLock lock(&mutex_);
      ended_ = !read;
      if (ended_) return;
      responses_.push_back(std::move(response));
    }
  }

  const std::shared_ptr<const Connection> connection_;
  v1::IngestService::Stub stub_;
  grpc::ClientContext context_;
  const std::unique_ptr<grpc::ClientReaderWriter<v1::SubmitStreamRequest,
                                                 v1::SubmitStreamResponse>>
      call_;
  absl::Mutex mutex_;
  std::deque<v1::SubmitStreamResponse> responses_;
  bool ended_ = false;
  std::thread reader_;
};

BulkWriter::BulkWriter(const Client& client)
    : stream_(std::make_unique<Stream>(client.connection_)) {}

BulkWriter::~BulkWriter() = default;

absl::Status BulkWriter::Write(v1::Event event, OnReceipt on_receipt) {
  if (!status_.ok()) return status_;
  const size_t bytes = BytesInBatch(event);
  if (bytes > kMaxMessageBytes) {
    on_receipt(TooLarge(bytes));
    return absl::OkStatus();
  }
  if (batch_bytes_ + bytes > kBatchBytes ||
      batch_callbacks_.size() == kBatchEvents) {
    SendBatch();
    status_ = AwaitReceipts(kBatchesAhead);
  }
  *batch_.add_events() = std::move(event);
  batch_bytes_ += bytes;
  batch_callbacks_.push_back(std::move(on_receipt));
  return status_;
}

absl::StatusOr<uint64_t> BulkWriter::Finish() {
  if (!status_.ok()) return status_;
  SendBatch();
  status_ = AwaitReceipts(0);
  if (status_.ok()) status_ = stream_->Close();
  if (!status_.ok()) return status_;
  status_ = absl::FailedPreconditionError("the writer has finished");
  return sequence_;
}

void BulkWriter::SendBatch() {
  if (batch_callbacks_.empty()) return;
  stream_->Send(batch_);
  unanswered_.push_back(std::exchange(batch_callbacks_, {}));
  batch_.Clear();
  batch_bytes_ = 0;
}

absl::Status BulkWriter::AwaitReceipts(size_t batches) {
  for (; unanswered_.size() > batches; unanswered_.pop_front()) {
    const std::vector<OnReceipt>& callbacks = unanswered_.front();
    const std::optional<v1::SubmitStreamResponse> response = stream_->Receive();
    if (!response ||
        std::cmp_not_equal(response->receipts_size(), callbacks.size())) {
      absl::Status status = stream_->Close();
      status.Update(absl::InternalError(
          "the server did not give a receipt for each event"));
      return status;
    }
    auto callback = callbacks.begin();
    for (const v1::Receipt& receipt : response->receipts()) {
      (*callback++)(receipt);
    }
    sequence_ = response->sequence();
  }
  return absl::OkStatus();
}

}  // namespace citecast
