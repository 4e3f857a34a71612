#include "server/http/json_response.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "citecast/v1/admin.pb.h"
#include "core/base/status_macros.h"
#include "google/protobuf/message.h"
#include "proto/convert/json.h"

namespace citecast {
namespace {

namespace protobuf = google::protobuf;

// Keeps proxies, and the listener, from taking a quiet stream for a dead one.
constexpr absl::Duration kHeartbeat = absl::Seconds(10);

// A call's messages, from the first, which has already been read.
class Messages {
 public:
  Messages(const protobuf::Descriptor* type, std::shared_ptr<LocalCall> call,
           std::optional<std::string> first)
      : type_(type), call_(std::move(call)), first_(std::move(first)) {}

  // Each is as LocalCall::Read().
  absl::StatusOr<std::optional<std::string>> Next(
      absl::Duration patience = absl::InfiniteDuration()) {
    if (first_) return std::exchange(first_, std::nullopt);
    return call_->Read(patience);
  }
  absl::StatusOr<std::optional<std::string>> NextJson(
      absl::Duration patience = absl::InfiniteDuration()) {
    ASSIGN_OR_RETURN(const std::optional<std::string> bytes, Next(patience));
    if (!bytes) return std::nullopt;
    const std::unique_ptr<protobuf::Message> message(
        protobuf::MessageFactory::generated_factory()
            ->GetPrototype(type_)
            ->New());
    if (!message->ParseFromString(*bytes))
      return absl::InternalError("the answer cannot be parsed");
    return ToJson(*message);
  }

 private:
  const protobuf::Descriptor* type_;
  std::shared_ptr<LocalCall> call_;
  std::optional<std::string> first_;
};

absl::StatusOr<HttpResponse> Document(Messages messages) {
  ASSIGN_OR_RETURN(const std::optional<std::string> json, messages.NextJson());
  RETURN_IF_ERROR(messages.Next().status());
  return HttpResponse{.body = json.value_or("{}") + "\n"};
}

// The pages of a ranking differ only in their one list, so they are joined as
// text, and a long ranking is never held whole.
HttpResponse JoinedPages(Messages messages) {
  return {.more = [pages = std::move(messages),
                   ending =
                       std::string()]() mutable -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const std::optional<std::string> page, pages.NextJson());
    if (!page) return std::exchange(ending, "");
    const size_t rows = page->find('[') + 1;
    const size_t end = page->rfind(']');
    if (!ending.empty())
      return absl::StrCat(",", page->substr(rows, end - rows));
    ending = page->substr(end) + "\n";
    return page->substr(0, end);
  }};
}

HttpResponse Events(Messages messages) {
  return {.content_type = "text/event-stream",
          // nginx would otherwise hold events back.
          .headers = {{"X-Accel-Buffering", "no"}},
          .more = [events = std::move(messages),
                   failed = false]() mutable -> std::string {
            if (failed) return "";
            const auto event = events.NextJson(kHeartbeat);
            if (event.ok())
              return *event ? absl::StrCat("data: ", **event, "\n\n") : "";
            if (absl::IsDeadlineExceeded(event.status())) return ":\n\n";
            failed = true;
            return absl::StrCat(
                "event: error\ndata: ", ErrorJson(event.status()), "\n\n");
          }};
}

HttpResponse Lines(Messages messages) {
  return {
      .content_type = "application/x-ndjson",
      .more = [lines = std::move(messages), failure = absl::Status()]() mutable
      -> absl::StatusOr<std::string> {
        RETURN_IF_ERROR(failure);
        const auto line = lines.NextJson();
        if (line.ok()) return *line ? **line + "\n" : "";
        failure = line.status();
        return ErrorJson(failure) + "\n";
      }};
}

HttpResponse BackupFile(Messages messages) {
  return {.content_type = "application/octet-stream",
          .headers = {{"Content-Disposition",
                       R"(attachment; filename="library.backup")"}},
          .more = [pieces = std::move(
                       messages)]() mutable -> absl::StatusOr<std::string> {
            v1::BackupResponse piece;
            while (piece.data().empty()) {
              ASSIGN_OR_RETURN(const std::optional<std::string> bytes,
                               pieces.Next());
              if (!bytes) break;
              if (!piece.ParseFromString(*bytes))
                return absl::InternalError("a piece cannot be parsed");
            }
            return std::move(*piece.mutable_data());
          }};
}

}  // namespace

absl::StatusOr<HttpResponse> Respond(const protobuf::MethodDescriptor& method,
                                     const std::shared_ptr<LocalCall>& call) {
  ASSIGN_OR_RETURN(std::optional<std::string> first, call->Read());
  Messages messages(method.output_type(), call, std::move(first));
  if (!method.server_streaming()) return Document(std::move(messages));
  if (method.name() == "Rank") return JoinedPages(std::move(messages));
  if (method.name() == "Watch") return Events(std::move(messages));
  if (method.name() == "Backup") return BackupFile(std::move(messages));
  return Lines(std::move(messages));
}

}  // namespace citecast
