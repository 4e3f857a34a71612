#include "server/support/log.h"

#include <simdjson.h>

#include <atomic>
#include <cstdio>

#include "absl/strings/escaping.h"
#include "absl/time/clock.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"

namespace citecast {
namespace {

// ASCII output leaves nothing that a terminal would act on.
using Writer = rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>,
                                 rapidjson::ASCII<>>;

std::atomic<Level> threshold = Level::kInfo;

void AddText(Writer& writer, const char* name, absl::string_view text) {
  const std::string valid = simdjson::validate_utf8(text.data(), text.size())
                                ? std::string(text)
                                : absl::CHexEscape(text);
  writer.Key(name);
  writer.String(valid.data(), valid.size());
}

}  // namespace

void SetLogLevel(Level level) { threshold = level; }

void Log(Level level, absl::string_view message,
         std::initializer_list<LogField> fields) {
  if (level < threshold) return;
  rapidjson::StringBuffer line;
  Writer writer(line);
  writer.StartObject();
  AddText(writer, "time",
          absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(),
                           absl::UTCTimeZone()));
  AddText(writer, "level", kLevelNames.at(static_cast<size_t>(level)));
  AddText(writer, "message", message);
  for (const LogField& field : fields) {
    if (field.is_number) {
      writer.Key(field.name);
      writer.RawValue(field.value.data(), field.value.size(),
                      rapidjson::kNumberType);
    } else {
      AddText(writer, field.name, field.value);
    }
  }
  writer.EndObject();
  line.Put('\n');
  std::fwrite(line.GetString(), 1, line.GetSize(), stderr);
}

}  // namespace citecast
