#ifndef CITECAST_CLIENT_FORMATS_DATED_SINK_H_
#define CITECAST_CLIENT_FORMATS_DATED_SINK_H_

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/record.h"
#include "client/formats/time_text.h"

namespace citecast {

inline constexpr size_t kMaxHeldBytes = size_t{64} << 20;

// Dates the records of one file, and passes them on in their order. Whether the
// day or the month comes first is settled by `order`, or else by the first date
// that reads only one way. Up to kMaxHeldBytes of records wait for that. A
// record whose date cannot be read is noted as bad and left out.
class DatedSink {
 public:
  // Borrows `sink`.
  DatedSink(DateOrder order, RecordSink& sink) : order_(order), sink_(sink) {}

  // `date` is the text of `field`; if it is empty, the record's time stays as
  // it is. An error means that reading must stop.
  absl::Status Add(Record record, absl::string_view field = "",
                   absl::string_view date = "");

  // Passes on the records that still wait. Call it last, also after an error.
  absl::Status Finish();

 private:
  struct Held {
    Record record;
    std::optional<TimeReadings> readings;
    std::string label;  // The field and its text, for messages.
  };

  absl::Status Pass(Held held);

  DateOrder order_;
  RecordSink& sink_;
  std::string settled_by_ = "--dates";
  std::deque<Held> held_;
  size_t held_bytes_ = 0;
  bool told_assumption_ = false;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_DATED_SINK_H_
