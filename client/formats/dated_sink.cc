#include "client/formats/dated_sink.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace citecast {

absl::Status DatedSink::Add(Record record, absl::string_view field,
                            absl::string_view date) {
  std::optional<TimeReadings> open_readings;
  if (!date.empty()) {
    const absl::StatusOr<TimeReadings> readings = ReadTime(field, date);
    if (!readings.ok()) {
      sink_.Note(Remark::kBadRecord, record.line, readings.status().message());
      return absl::OkStatus();
    }
    if (!readings->assumption.empty() &&
        !std::exchange(told_assumption_, true)) {
      sink_.Note(
          Remark::kNotice, record.line,
          absl::StrCat(field, ": ", Quoted(date), " and its like are read as ",
                       readings->assumption));
    }
    if (readings->IsPlain()) {
      record.paper.time = readings->day_first;
    } else {
      open_readings = *readings;
    }
  }
  if (!open_readings && held_.empty()) return sink_.Add(std::move(record));

  Held held{std::move(record), open_readings};
  if (open_readings) {
    held.label = absl::StrCat(field, ": ", Quoted(date));
    if (order_ == DateOrder::kUnknown && open_readings->Only()) {
      order_ = open_readings->day_first ? DateOrder::kDayFirst
                                        : DateOrder::kMonthFirst;
      settled_by_ = absl::StrCat(Quoted(date), " on line ", held.record.line);
    }
  }
  held_bytes_ += sizeof(Held) + held.label.size() + BytesOf(held.record.paper);
  held_.push_back(std::move(held));
  const bool waits =
      order_ == DateOrder::kUnknown && held_bytes_ <= kMaxHeldBytes;
  return waits ? absl::OkStatus() : Finish();
}

absl::Status DatedSink::Finish() {
  held_bytes_ = 0;
  while (!held_.empty()) {
    Held held = std::move(held_.front());
    held_.pop_front();
    RETURN_IF_ERROR(Pass(std::move(held)));
  }
  return absl::OkStatus();
}

absl::Status DatedSink::Pass(Held held) {
  if (!held.readings) return sink_.Add(std::move(held.record));
  const TimeReadings& readings = *held.readings;
  std::optional<absl::Time>& time = held.record.paper.time;
  if (order_ == DateOrder::kUnknown) {
    time = readings.dotted ? readings.day_first : std::nullopt;
  } else {
    time = order_ == DateOrder::kDayFirst ? readings.day_first
                                          : readings.month_first;
  }
  if (time) return sink_.Add(std::move(held.record));

  const std::string cause =
      order_ == DateOrder::kUnknown
          ? absl::StrCat(" is ambiguous, as the day",
                         readings.year_may_lead ? ", the year" : "",
                         " or the month may come first and no other date "
                         "settles it; pass")
          : absl::StrCat(" contradicts ", settled_by_, ", which puts the ",
                         order_ == DateOrder::kDayFirst ? "day" : "month",
                         " first; write all dates one way, and pass");
  sink_.Note(Remark::kBadRecord, held.record.line,
             absl::StrCat(held.label, cause,
                          " --dates dmy (day first) or --dates mdy (month "
                          "first)"));
  return absl::OkStatus();
}

}  // namespace citecast
