#include "client/follow/harvest.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "client/follow/spool.h"
#include "client/formats/files.h"
#include "client/formats/json_lines_writer.h"
#include "client/formats/read.h"
#include "client/replacement_file.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

// Enough that removing a few papers does not disguise the library.
constexpr size_t kMarkIds = 8;

uint64_t Hash(absl::string_view text) {
  return XXH3_64bits(text.data(), text.size());
}

uint64_t Fingerprint(const PaperEvent& paper) {
  std::string line;
  AppendJsonLine(paper, line);
  return Hash(line);
}

// Losing some only means that works are sent twice.
absl::flat_hash_set<uint64_t> LoadFingerprints(const std::string& path) {
  absl::flat_hash_set<uint64_t> fingerprints;
  std::ifstream file(path);
  for (uint64_t fingerprint = 0; file >> fingerprint;) {
    fingerprints.insert(fingerprint);
  }
  return fingerprints;
}

// OpenAlex dates a work January 1 if it knows only the year.
absl::CivilDay NewYear(absl::CivilDay day) {
  return absl::CivilDay(day.year(), 1, 1);
}

// Hands on records and the notes of bad ones. A page needs no other remark.
class FunctionSink : public RecordSink {
 public:
  using OnRecord = std::function<absl::Status(Record)>;
  using OnBadRecord = std::function<void(absl::string_view)>;

  FunctionSink(OnRecord on_record, OnBadRecord on_bad_record)
      : on_record_(std::move(on_record)),
        on_bad_record_(std::move(on_bad_record)) {}

  absl::Status Add(Record record) override {
    return on_record_(std::move(record));
  }
  void Note(Remark remark, uint64_t /*line*/,
            absl::string_view detail) override {
    if (remark == Remark::kBadRecord) on_bad_record_(detail);
  }

 private:
  OnRecord on_record_;
  OnBadRecord on_bad_record_;
};

// Far smaller than the page, which spells out every affiliation.
absl::StatusOr<std::string> ToJsonLines(const WorksPage& page,
                                        const Harvest::Listener& listener) {
  std::string lines;
  if (page.works == 0) return lines;
  const auto append = [&](const Record& record) {
    const PaperEvent& paper = record.paper;
    if (const absl::Status valid = Validate(paper); valid.ok()) {
      AppendJsonLine(paper, lines);
    } else {
      listener.on_bad_work(absl::StrCat(paper.id, ": ", valid.message()));
    }
    return absl::OkStatus();
  };
  StringSource text(page.json);
  FunctionSink sink(append, listener.on_bad_work);
  RETURN_IF_ERROR(ReadRecords(text, {}, sink));
  return lines;
}

}  // namespace

Harvest::Harvest(std::string folder, uint32_t window_days, int lock)
    : folder_(std::move(folder)), window_days_(window_days), lock_(lock) {}

Harvest::~Harvest() { close(lock_); }

absl::StatusOr<std::unique_ptr<Harvest>> Harvest::Open(
    const std::string& folder, const std::string& filter,
    uint32_t window_days) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  const int lock = error ? -1 : open(folder.c_str(), O_DIRECTORY);
  if (lock < 0) {
    return absl::ErrnoToStatus(error ? error.value() : errno,
                               "cannot keep a position in " + folder);
  }
  std::unique_ptr<Harvest> harvest(new Harvest(folder, window_days, lock));
  if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
    return absl::FailedPreconditionError("another `citecast follow` is using " +
                                         folder);
  }
  Position& position = harvest->position_;
  position.filter = filter;
  if (std::filesystem::exists(harvest->position_path(), error)) {
    ASSIGN_OR_RETURN(position, LoadPosition(harvest->position_path()));
  } else if (std::filesystem::exists(harvest->spool_path(), error)) {
    return absl::FailedPreconditionError(
        harvest->spool_path() +
        " is in the way: move it, or give --state a folder of its own");
  }
  if (position.filter != filter) {
    return absl::FailedPreconditionError(absl::StrCat(
        folder, " holds the position of the filter ", Quoted(position.filter),
        ": give each filter its own --state"));
  }
  return harvest;
}

absl::Status Harvest::Restart() {
  position_.sent_through.reset();
  position_.library = {};
  position_.pass.reset();
  return SavePosition(position_, position_path());
}

// The window is counted back from the last pass, so it spans any downtime, and
// no work's date can move it.
Pass Harvest::NewPass(absl::CivilDay today) const {
  const auto up_to = [this](absl::CivilDay last) {
    return absl::StrCat(position_.filter,
                        ",to_publication_date:", absl::FormatCivilTime(last));
  };
  const auto between = [&up_to](absl::CivilDay first, absl::CivilDay last) {
    return absl::StrCat(
        up_to(last), ",from_publication_date:", absl::FormatCivilTime(first));
  };
  Pass pass = {.day = today, .listings = {}, .cursor = kFirstCursor};
  if (!position_.sent_through) {
    pass.listings = {up_to(today)};
    return pass;
  }
  const absl::CivilDay first =
      std::min(*position_.sent_through, today) - window_days_;
  pass.listings = {between(first, today)};
  if (NewYear(first) != first) {
    pass.listings.push_back(between(NewYear(first), NewYear(first)));
  }
  return pass;
}

absl::Status Harvest::Fetch(OpenAlexApi& api, absl::CivilDay today,
                            const Listener& listener,
                            const std::stop_token& stop) {
  Pass pass = position_.pass ? *position_.pass : NewPass(today);
  while (!pass.listings.empty()) {
    ASSIGN_OR_RETURN(const WorksPage page,
                     api.ListWorks(pass.listings.front(), pass.cursor, stop));
    ASSIGN_OR_RETURN(const std::string lines, ToJsonLines(page, listener));
    // A spool without a position is someone else's file.
    if (!position_.pass) {
      RETURN_IF_ERROR(SavePosition(position_, position_path()));
    }
    ASSIGN_OR_RETURN(pass.spool_bytes,
                     ExtendSpool(spool_path(), pass.spool_bytes, lines));
    pass.works += page.works;
    pass.cursor = page.next_cursor;
    if (pass.cursor.empty()) {
      pass.listings.erase(pass.listings.begin());
      pass.cursor = std::string(kFirstCursor);
    }
    position_.pass = pass;
    RETURN_IF_ERROR(SavePosition(position_, position_path()));
    listener.on_page(pass.works, page.total);
  }
  return ExtendSpool(spool_path(), pass.spool_bytes, "").status();
}

absl::StatusOr<uint64_t> Harvest::ReadChanges(RecordSink& sink,
                                              const std::stop_token& stop) {
  fingerprints_.clear();
  some_ids_.clear();
  if (!position_.pass || position_.pass->spool_bytes == 0) return 0;
  absl::flat_hash_set<uint64_t> sent;
  if (position_.sent_through) sent = LoadFingerprints(fingerprints_path());
  // No later poll reaches further back.
  const absl::Time oldest = absl::FromCivil(
      NewYear(position_.pass->day - window_days_), absl::UTCTimeZone());

  uint64_t changes = 0;
  const auto add_if_changed = [&](Record record) {
    if (stop.stop_requested()) return absl::CancelledError("stopped");
    const uint64_t fingerprint = Fingerprint(record.paper);
    if (record.paper.time >= oldest) fingerprints_.push_back(fingerprint);
    if (sent.contains(fingerprint)) return absl::OkStatus();
    if (++changes <= kMarkIds) some_ids_.push_back(record.paper.id);
    return sink.Add(std::move(record));
  };
  FunctionSink filter(add_if_changed, [&sink](absl::string_view reason) {
    sink.Note(Remark::kBadRecord, 0, reason);
  });
  RETURN_IF_ERROR(ForEachText({.path = spool_path()}, "", [&](FileText& text) {
    return ReadRecords(text, {}, filter);
  }));
  return changes;
}

absl::Status Harvest::Finish(uint64_t sequence) {
  if (!position_.pass) return absl::OkStatus();
  RETURN_IF_ERROR(ReplaceFile(fingerprints_path(), [this](Append append) {
    return append(absl::StrJoin(fingerprints_, "\n"));
  }));
  position_.sent_through = position_.pass->day;
  position_.pass.reset();
  position_.library.sequence = std::max(position_.library.sequence, sequence);
  if (position_.library.ids.empty()) position_.library.ids = some_ids_;
  RETURN_IF_ERROR(SavePosition(position_, position_path()));
  unlink(spool_path().c_str());
  return absl::OkStatus();
}

absl::StatusOr<std::string> DefaultHarvestFolder(absl::string_view identity) {
  const std::string folder = absl::StrCat(
      "/citecast/openalex-", absl::Hex(Hash(identity), absl::kZeroPad16));
  for (const auto& [variable, below] :
       {std::pair("XDG_STATE_HOME", ""), std::pair("HOME", "/.local/state")}) {
    const absl::string_view base =
        absl::NullSafeStringView(std::getenv(variable));
    if (!base.empty()) return absl::StrCat(base, below, folder);
  }
  return absl::FailedPreconditionError(
      "HOME is not set, so name a folder for the position with --state");
}

}  // namespace citecast
