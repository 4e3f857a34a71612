#ifndef CITECAST_CLIENT_IMPORT_CATALOG_H_
#define CITECAST_CLIENT_IMPORT_CATALOG_H_

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "client/formats/record.h"
#include "client/import/join.h"
#include "client/import/roster.h"
#include "client/import/spool.h"
#include "client/import/tally.h"

namespace citecast {

// Gathers records from any number of sources, joins those of one paper, and
// hands the papers out in time order; equal times keep the order of the input.
// Text and references wait on disk, so memory follows the number of ids alone.
class Catalog : public RecordSink {
 public:
  // Hears of each failure and notice at once.
  using Listener = std::function<void(Finding, const Tally::Example&)>;

  static absl::StatusOr<std::unique_ptr<Catalog>> Create(
      Listener listener = {});

  // Names the source of the records that follow, for messages.
  void StartSource(std::string name) { sources_.push_back(std::move(name)); }
  absl::Status Add(Record record) override;
  void Note(Remark remark, uint64_t line, absl::string_view detail) override;
  void Count(Finding finding, Origin origin, absl::string_view detail);
  // Of a line of the source being read.
  Origin OriginOf(uint64_t line) const {
    return {static_cast<uint32_t>(sources_.size() - 1), line};
  }
  // An error once the temporary file has failed.
  const absl::Status& status() const { return status_; }

  // Hands out every paper, and may be called again. No record may follow.
  // `use` may take from the paper. The first whole pass completes the tally.
  absl::Status ForEach(absl::FunctionRef<absl::Status(JoinedPaper&)> use);

  // No paper has a record of its own, so every cited id counts as a paper.
  bool is_edge_list() const { return !has_paper_records_; }
  // The references of all records, which the citations cannot outnumber.
  uint64_t references() const { return references_; }
  // Its `papers` is set before ForEach() hands out the first.
  const Tally& tally() const { return tally_; }

 private:
  Catalog(Spool spool, Listener listener)
      : spool_(std::move(spool)), listener_(std::move(listener)) {}

  struct Pending {
    Record record;
    Origin origin;
  };

  using Visitor = absl::FunctionRef<absl::Status(Roster::Index, JoinedPaper&)>;
  absl::Status JoinEach(const std::vector<Roster::Index>& papers,
                        Visitor visit);

  // Starts to store `waiting_` on another thread, once the last batch is in.
  void HandOver();
  void AwaitStoring();
  absl::Status Store(const std::vector<Pending>& batch);

  absl::Status Arrange();
  absl::Status AddCitedPapers();
  // Gives a date to each paper that has none, if any paper has one.
  absl::Status GuessDates();
  absl::Status CountUnusedDetails();

  Spool spool_;
  const Listener listener_;
  absl::Status status_;
  Roster roster_;
  std::vector<std::string> sources_ = {"input"};
  uint64_t references_ = 0;
  bool has_paper_records_ = false;
  bool has_dated_details_ = false;
  bool arranged_ = false;
  std::vector<Roster::Index> papers_;
  Tally tally_;
  std::vector<Pending> waiting_;
  size_t waiting_bytes_ = 0;
  std::vector<Pending> storing_;
  // Owns `storing_`, `roster_` and `spool_` while it runs. It comes last, so
  // that it ends before they are destroyed.
  std::future<absl::Status> stored_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_IMPORT_CATALOG_H_
