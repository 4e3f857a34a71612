#include "client/formats/json_lines_writer.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "client/formats/json_writer.h"
#include "client/formats/time_text.h"
#include "core/events/parts.h"

namespace citecast {
namespace {

void AppendLine(const PaperEvent& paper, std::string& text) {
  thread_local JsonWriter json;  // Keeps its memory from line to line.
  json.Reset();
  json.Add("id", paper.id);
  if (paper.time) json.Add("time", FormatRfc3339(*paper.time));
  if (!paper.title.empty()) json.Add("title", paper.title);
  if (!paper.abstract.empty()) json.Add("abstract", paper.abstract);
  if (!paper.authors.empty()) json.Add("authors", paper.authors);
  json.Add("references", paper.references);
  if (!paper.topics.empty()) json.Add("topics", paper.topics);
  if (!paper.aliases.empty()) json.Add("aliases", paper.aliases);
  const absl::string_view line = json.Finish();
  text.append(line.data(), line.size());
}

}  // namespace

void AppendJsonLine(const PaperEvent& paper, std::string& text) {
  if (FitsOneEvent(paper)) return AppendLine(paper, text);
  for (const PaperEvent& part : SplitIntoEvents(paper)) AppendLine(part, text);
}

}  // namespace citecast
