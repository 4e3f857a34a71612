#include "client/formats/json_lines_writer.h"

#include "absl/strings/str_cat.h"
#include "client/formats/json_writer.h"
#include "client/formats/time_text.h"

namespace citecast {

void AppendJsonLine(const PaperEvent& paper, std::string& text) {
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

}  // namespace citecast
