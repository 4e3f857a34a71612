#include "client/formats/json_lines_writer.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/formats/json_writer.h"
#include "client/formats/time_text.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

// A line of this size fits in a request of 4 MiB, however its text is split.
constexpr size_t kRoomyLineBytes = size_t{3} << 20;

void AppendLine(const PaperEvent& paper, std::string& text) {
  JsonWriter json;
  json.Add("id", paper.id);
  if (paper.time) json.Add("time", FormatRfc3339(*paper.time));
  if (!paper.title.empty()) json.Add("title", paper.title);
  if (!paper.abstract.empty()) json.Add("abstract", paper.abstract);
  if (!paper.authors.empty()) json.Add("authors", paper.authors);
  json.Add("references", paper.references);
  if (!paper.topics.empty()) json.Add("topics", paper.topics);
  if (!paper.aliases.empty()) json.Add("aliases", paper.aliases);
  absl::StrAppend(&text, json.Finish());
}

// Appends lines that each add up to `limit` of `ids` to a paper's `field`.
void AppendParts(const std::string& id,
                 std::vector<std::string> PaperEvent::*field,
                 const std::vector<std::string>& ids, size_t limit,
                 std::string& text) {
  PaperEvent part = {.id = id};
  for (size_t first = 0; first < ids.size(); first += limit) {
    (part.*field)
        .assign(ids.begin() + first,
                ids.begin() + std::min(first + limit, ids.size()));
    AppendLine(part, text);
  }
}

}  // namespace

void AppendJsonLine(const PaperEvent& paper, std::string& text) {
  const size_t start = text.size();
  AppendLine(paper, text);
  if (paper.references.size() <= kMaxReferences &&
      paper.aliases.size() <= kMaxAliases &&
      text.size() - start <= kRoomyLineBytes) {
    return;
  }
  text.resize(start);
  PaperEvent facts = paper;
  facts.references.clear();
  facts.aliases.clear();
  AppendLine(facts, text);
  AppendParts(paper.id, &PaperEvent::aliases, paper.aliases, kMaxAliases, text);
  AppendParts(paper.id, &PaperEvent::references, paper.references,
              kRoomyLineBytes / kMaxIdBytes, text);
}

}  // namespace citecast
