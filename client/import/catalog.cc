#include "client/import/catalog.h"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

constexpr size_t kExamples = 5;
constexpr size_t kBatchBytes = 1 << 20;

Finding FindingOf(Remark remark) {
  switch (remark) {
    case Remark::kBadRecord:
      return Finding::kBadRecord;
    case Remark::kReferenceWithoutId:
      return Finding::kNoId;
    case Remark::kFallbackDate:
      return Finding::kFallbackDate;
    case Remark::kNoUsableReferences:
      return Finding::kNoUsableReferences;
    case Remark::kNotice:
      break;
  }
  return Finding::kNotice;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Catalog>> Catalog::Create(Listener listener) {
  ASSIGN_OR_RETURN(Spool spool, Spool::Create());
  return std::unique_ptr<Catalog>(
      new Catalog(std::move(spool), std::move(listener)));
}

absl::Status Catalog::Add(Record record) {
  const Origin origin = OriginOf(record.line);
  if (const absl::Status valid = Validate(record.paper); !valid.ok()) {
    Count(Finding::kBadRecord, origin, valid.message());
    return absl::OkStatus();
  }
  references_ += record.paper.references.size();
  has_paper_records_ |= record.kind == Record::Kind::kPaper;
  has_dated_details_ |=
      record.kind == Record::Kind::kDetails && record.paper.time.has_value();
  waiting_bytes_ +=
      sizeof(Pending) + BytesOf(record.paper) + record.match_key.size();
  waiting_.push_back({std::move(record), origin});
  if (waiting_bytes_ >= kBatchBytes) HandOver();
  return status_;
}

void Catalog::HandOver() {
  AwaitStoring();
  storing_.swap(waiting_);
  stored_ = std::async([this] { return Store(storing_); });
  // Memory is freed fastest by the thread that allocated it.
  waiting_.clear();
  waiting_bytes_ = 0;
}

void Catalog::AwaitStoring() {
  if (stored_.valid()) status_.Update(stored_.get());
}

absl::Status Catalog::Store(const std::vector<Pending>& batch) {
  for (const auto& [record, origin] : batch) {
    Spool::Place& last = roster_.Enter(record).last_record;
    ASSIGN_OR_RETURN(last, spool_.Append(record.paper, {last, origin}));
  }
  return absl::OkStatus();
}

void Catalog::Note(Remark remark, uint64_t line, absl::string_view detail) {
  Count(FindingOf(remark), OriginOf(line), detail);
}

void Catalog::Count(Finding finding, Origin origin, absl::string_view detail) {
  Tally::Cases& cases = tally_[finding];
  const bool kept = cases.count++ < kExamples;
  const bool told =
      listener_ && (IsFailure(finding) || finding == Finding::kNotice);
  if (!kept && !told) return;
  const Tally::Example example{sources_[origin.source], origin.line,
                               std::string(detail)};
  if (kept) cases.examples.push_back(example);
  if (told) listener_(finding, example);
}

absl::Status Catalog::ForEach(
    absl::FunctionRef<absl::Status(JoinedPaper&)> use) {
  const bool first = !std::exchange(arranged_, true);
  if (first) RETURN_IF_ERROR(Arrange());
  return JoinEach(papers_, [&](Roster::Index /*index*/, JoinedPaper& joined) {
    if (first) {
      tally_.citations += joined.cited.size();
      for (const auto& [finding, origin, id] : joined.other_references) {
        Count(finding, origin, id);
      }
    }
    return use(joined);
  });
}

// Joins the next papers on other threads while `visit` works.
absl::Status Catalog::JoinEach(const std::vector<Roster::Index>& papers,
                               Visitor visit) {
  constexpr size_t kPapers = 128;
  struct Chunk {
    size_t first = 0;
    size_t size = 0;
    std::array<JoinedPaper, kPapers> joined;
    absl::Status status;
  };
  std::vector<Chunk> chunks(4);
  size_t next = 0;
  absl::Status status;
  std::atomic<bool> failed = false;
  const auto start = [&](tbb::flow_control& flow) {
    if (next >= papers.size() || failed) {
      flow.stop();
      return static_cast<Chunk*>(nullptr);
    }
    Chunk* chunk = &chunks[next / kPapers % chunks.size()];
    chunk->first = next;
    chunk->size = std::min(kPapers, papers.size() - next);
    next += kPapers;
    return chunk;
  };
  const auto join = [&](Chunk* chunk) {
    for (size_t i = 0; i < chunk->size; ++i) {
      chunk->status.Update(
          Join(roster_, spool_, papers[chunk->first + i], chunk->joined[i]));
    }
    return chunk;
  };
  const auto finish = [&](Chunk* chunk) {
    status.Update(chunk->status);
    for (size_t i = 0; i < chunk->size && status.ok(); ++i) {
      status = visit(papers[chunk->first + i], chunk->joined[i]);
    }
    failed = !status.ok();
  };
  using tbb::filter_mode;
  tbb::parallel_pipeline(
      chunks.size(),
      tbb::make_filter<void, Chunk*>(filter_mode::serial_in_order, start) &
          tbb::make_filter<Chunk*, Chunk*>(filter_mode::parallel, join) &
          tbb::make_filter<Chunk*, void>(filter_mode::serial_in_order, finish));
  return status;
}

absl::Status Catalog::Arrange() {
  HandOver();
  AwaitStoring();
  storing_.clear();
  RETURN_IF_ERROR(status_);
  RETURN_IF_ERROR(spool_.Flush());
  if (is_edge_list() || has_dated_details_) RETURN_IF_ERROR(AddCitedPapers());
  papers_ = roster_.Papers();
  roster_.MarkOwnIds(papers_);
  tally_.papers = papers_.size();
  RETURN_IF_ERROR(CountUnusedDetails());
  RETURN_IF_ERROR(GuessDates());
  const auto earlier = [this](Roster::Index a, Roster::Index b) {
    return std::tie(roster_[a].time, roster_[a].order) <
           std::tie(roster_[b].time, roster_[b].order);
  };
  if (!std::is_sorted(papers_.begin(), papers_.end(), earlier)) {
    std::stable_sort(papers_.begin(), papers_.end(), earlier);
  }
  return absl::OkStatus();
}

absl::Status Catalog::AddCitedPapers() {
  JoinedPaper joined;
  for (const Roster::Index citer : roster_.Papers()) {
    RETURN_IF_ERROR(Join(roster_, spool_, citer, joined));
    for (const auto& [finding, origin, id] : joined.other_references) {
      if (finding != Finding::kOutside) continue;
      if (!is_edge_list()) {
        const std::optional<Roster::Index> known = roster_.Search(id);
        if (!known || !roster_[*known].time) continue;
      }
      Roster::Entry& cited = roster_[roster_.Mention(id)];
      cited.cited = true;
      if (cited.last_record.bytes == 0) cited.order = roster_[citer].order + 1;
    }
  }
  return absl::OkStatus();
}

absl::Status Catalog::CountUnusedDetails() {
  std::vector<Roster::Index> unused;
  for (Roster::Index index = 0; index < roster_.size(); ++index) {
    if (roster_[index].merged_into == index && !roster_[index].is_paper()) {
      unused.push_back(index);
    }
  }
  return JoinEach(unused, [this](Roster::Index /*index*/, JoinedPaper& joined) {
    Count(Finding::kUnusedDetails, joined.origin, joined.paper.id);
    return absl::OkStatus();
  });
}

absl::Status Catalog::GuessDates() {
  std::vector<Roster::Index> undated;
  std::optional<absl::Time> first;
  std::optional<absl::Time> previous;
  bool sorted = !is_edge_list();
  for (const Roster::Index paper : papers_) {
    const std::optional<absl::Time>& time = roster_[paper].time;
    if (!time) {
      undated.push_back(paper);
      continue;
    }
    sorted = sorted && previous <= time;
    previous = time;
    if (!first) first = time;
  }
  if (!first) tally_[Finding::kUndated].count = undated.size();
  if (undated.empty() || !first) return absl::OkStatus();

  // Guesses are kept apart until each pass ends, as other threads read the
  // roster.
  struct Guess {
    absl::Time time;
    uint64_t order = 0;
  };
  absl::flat_hash_map<Roster::Index, Guess> guesses;
  const auto settle = [&] {
    for (const auto& [paper, guess] : guesses) {
      roster_[paper].time = guess.time;
      roster_[paper].order = guess.order;
    }
    guesses.clear();
  };
  // A paper comes after all that it cites.
  RETURN_IF_ERROR(
      JoinEach(undated, [&](Roster::Index paper, JoinedPaper& joined) {
        if (!joined.only_cited)
          Count(Finding::kNoDate, joined.origin, joined.paper.id);
        Guess guess{absl::InfinitePast(), roster_[paper].order};
        for (const Roster::Index cited : joined.cited) {
          const Roster::Entry& entry = roster_[cited];
          if (sorted || entry.time < guess.time) continue;
          guess = {*entry.time, std::max(guess.order, entry.order + 1)};
          guesses[paper] = guess;
        }
        return absl::OkStatus();
      }));
  settle();
  // Failing that, it comes with its first citer.
  if (!sorted) {
    RETURN_IF_ERROR(
        JoinEach(papers_, [&](Roster::Index citer, JoinedPaper& joined) {
          for (const Roster::Index cited : joined.cited) {
            if (!joined.paper.time || roster_[cited].time) continue;
            const Guess guess{*joined.paper.time, roster_[citer].order + 1};
            Guess& best = guesses.try_emplace(cited, guess).first->second;
            if (guess.time < best.time) best = guess;
          }
          return absl::OkStatus();
        }));
    settle();
  }
  // Otherwise, and in a sorted file, it comes with the record before it.
  previous = first;
  for (const Roster::Index paper : papers_) {
    previous = roster_[paper].time = roster_[paper].time.value_or(*previous);
  }
  return absl::OkStatus();
}

}  // namespace citecast
