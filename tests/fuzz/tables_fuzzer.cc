// Reads any bytes as a table, and as a date.

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "client/formats/tables/read_tables.h"
#include "client/formats/time_text.h"

namespace citecast {
namespace {

class CheckingSink : public RecordSink {
 public:
  absl::Status Add(Record record) override {
    if (record.line == 0) std::abort();
    return absl::OkStatus();
  }
  void Note(Remark /*remark*/, uint64_t /*line*/,
            absl::string_view detail) override {
    if (detail.empty()) std::abort();
  }
};

void Read(absl::string_view text) {
  StringSource source(text);
  CheckingSink sink;
  ReadTables(text, source, {}, sink).IgnoreError();

  const absl::StatusOr<absl::Time> time = ParseTime("date", text);
  // A zone can carry a time past the four-digit years.
  if (time.ok() &&
      absl::ToCivilYear(*time, absl::UTCTimeZone()).year() < 10'000 &&
      ParseTime("date", FormatRfc3339(*time)) != time) {
    std::abort();
  }
}

}  // namespace
}  // namespace citecast

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  citecast::Read({reinterpret_cast<const char*>(data), size});
  return 0;
}
