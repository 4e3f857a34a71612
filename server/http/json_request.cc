#include "server/http/json_request.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/type_resolver_util.h"
#include "proto/convert/json.h"
#include "rapidjson/error/en.h"
#include "rapidjson/reader.h"

namespace citecast {
namespace {

namespace protobuf = google::protobuf;

constexpr const char* kTypePrefix = "type.googleapis.com";
// A parser's complaint may quote much of its input.
constexpr size_t kComplaintBytes = 400;
constexpr int kMaxDepth = 16;

// The JSON mapping takes a string for any scalar.
absl::StatusOr<std::string> JsonText(const protobuf::FieldDescriptor& field,
                                     const std::string& value) {
  if (!IsUtf8(value))
    return absl::InvalidArgumentError(field.name() + ": not UTF-8");
  if (field.type() == protobuf::FieldDescriptor::TYPE_BOOL && value.empty())
    return "true";
  if (field.message_type() == nullptr) return value;
  if (field.message_type()->name() != "Timestamp") {
    return absl::InvalidArgumentError(field.name() +
                                      ": give this as JSON, in a POST's body");
  }
  ASSIGN_OR_RETURN(const absl::Time time, ParseTime(field.name(), value));
  return FormatRfc3339(time);
}

absl::StatusOr<std::string> ParametersAsJson(const NamedValues& parameters,
                                             const protobuf::Descriptor& type) {
  const protobuf::FieldDescriptor* query = type.FindFieldByName("query");
  const protobuf::Descriptor& holder =
      query == nullptr ? type : *query->message_type();
  protobuf::Struct object;
  for (const auto& [name, value] : parameters) {
    if (name.empty() && value.empty()) continue;
    const protobuf::FieldDescriptor* field = holder.FindFieldByName(name);
    if (field == nullptr) field = holder.FindFieldByCamelcaseName(name);
    if (field == nullptr) {
      std::string names;
      for (int i = 0; i < holder.field_count(); ++i)
        absl::StrAppend(&names, i == 0 ? "" : ", ", holder.field(i)->name());
      return absl::InvalidArgumentError(
          absl::StrCat("unknown parameter ", Quoted(name), "; this call takes ",
                       names.empty() ? "none" : names));
    }
    protobuf::Value& slot = (*object.mutable_fields())[field->name()];
    if (slot.has_string_value())
      return absl::InvalidArgumentError(name + ": given more than once");
    ASSIGN_OR_RETURN(const std::string text, JsonText(*field, value));
    (field->is_repeated() ? *slot.mutable_list_value()->add_values() : slot)
        .set_string_value(text);
  }
  ASSIGN_OR_RETURN(const std::string json, ToJson(object));
  return query == nullptr ? json : absl::StrCat(R"({"query":)", json, "}");
}

// Protobuf's parser lets lists nest without limit, at a cost that grows with
// the square of their depth.
struct DepthLimit
    : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, DepthLimit> {
  bool StartArray() { return ++depth <= kMaxDepth; }
  bool StartObject() { return StartArray(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return depth-- > 0; }
  bool EndObject(rapidjson::SizeType count) { return EndArray(count); }

  int depth = 0;
};

absl::Status CheckSyntax(absl::string_view json) {
  if (!IsUtf8(json)) return absl::InvalidArgumentError("the body is not UTF-8");
  rapidjson::MemoryStream stream(json.data(), json.size());
  DepthLimit limit;
  const rapidjson::ParseResult result =
      rapidjson::Reader().Parse(stream, limit);
  if (!result.IsError()) return absl::OkStatus();
  if (limit.depth > kMaxDepth) {
    return absl::InvalidArgumentError(
        absl::StrCat("the body nests over ", kMaxDepth, " deep"));
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the body is not JSON, at byte ", result.Offset(), ": ",
                   rapidjson::GetParseError_En(result.Code())));
}

// Builds no message, which could be hundreds of times as large as its JSON.
absl::StatusOr<std::string> Serialize(absl::string_view json,
                                      const protobuf::Descriptor& type) {
  static protobuf::util::TypeResolver* resolver =
      protobuf::util::NewTypeResolverForDescriptorPool(
          kTypePrefix, protobuf::DescriptorPool::generated_pool());
  RETURN_IF_ERROR(CheckSyntax(json));
  std::string message;
  const auto status = protobuf::util::JsonToBinaryString(
      resolver, absl::StrCat(kTypePrefix, "/", type.full_name()),
      {json.data(), json.size()}, &message);
  if (status.ok()) return message;
  return absl::InvalidArgumentError(
      absl::StrCat("not a ", type.name(), ": ",
                   status.message().substr(0, kComplaintBytes).ToString()));
}

}  // namespace

absl::StatusOr<std::string> ReadMessage(const HttpRequest& request,
                                        const protobuf::Descriptor& type) {
  const absl::string_view body = absl::StripAsciiWhitespace(
      absl::StripPrefix(request.body, "\xEF\xBB\xBF"));
  if (request.parameters.empty())
    return body.empty() ? std::string() : Serialize(body, type);
  if (!body.empty()) {
    return absl::InvalidArgumentError(
        "give the request in the body or in the URL, not in both");
  }
  ASSIGN_OR_RETURN(const std::string json,
                   ParametersAsJson(request.parameters, type));
  return Serialize(json, type);
}

}  // namespace citecast
