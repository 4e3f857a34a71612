#include "client/cli/messages.h"

#include <cstdint>

#include "absl/strings/str_cat.h"
#include "client/cli/terminal.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "proto/convert/json.h"

namespace citecast {

absl::Status PrintJson(const google::protobuf::Message& message) {
  ASSIGN_OR_RETURN(const std::string json, ToJson(message));
  return Print(json + "\n");
}

std::string TimeText(const google::protobuf::Timestamp& time) {
  return FormatRfc3339(absl::FromUnixSeconds(time.seconds()));
}

std::string DateText(const google::protobuf::Timestamp& time) {
  const std::string text = TimeText(time);
  return text.substr(0, text.find('T'));
}

std::string ReferencesText(const v1::ReferenceCounts& counts) {
  std::string text = absl::StrCat(counts.added(), " added");
  if (counts.late() > 0) absl::StrAppend(&text, " (", counts.late(), " late)");
  const auto add = [&text](uint32_t count, const char* fate) {
    if (count > 0) absl::StrAppend(&text, ", ", count, " ", fate);
  };
  add(counts.waiting(), "waiting");
  add(counts.repeated(), "already there");
  add(counts.self_citations(), "dropped as self-citations");
  add(counts.removed(), "kept out by a removal");
  return text;
}

std::string ReferenceNotes(const v1::ReferenceCounts& counts) {
  std::string text;
  if (counts.waiting() > 0) {
    text +=
        "A waiting reference names a paper that was not in the library. It "
        "becomes a\n"
        "citation when that paper arrives; --create-cited makes such papers at "
        "once.\n";
  }
  if (counts.removed() > 0) {
    text += "What was removed stays out until it is sent with --force.\n";
  }
  if (counts.late() > 0) {
    text +=
        "Late citations joined the graph but were not learned from: their "
        "citers are over\n"
        "a year behind the library. Send papers in time order to learn from "
        "them.\n";
  }
  return text;
}

std::string UpdateFailure(const v1::UpdateSummary& update) {
  return absl::StrCat(
      "update ", update.number(),
      " failed, and left the model as it was: ", update.error());
}

}  // namespace citecast
