// Reads any bytes as BibTeX. Then writes them as a paper's text, which must
// stay inside its own entry.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "client/formats/bibtex/reader.h"
#include "client/formats/bibtex/writer.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (const citecast::BibEntry& entry : citecast::ReadBibtex(bytes)) {
    if (entry.ids.size() > 2) std::abort();
  }

  citecast::PaperEvent paper;
  paper.id = paper.title = std::string(bytes);
  paper.authors = {paper.title};
  const std::vector<citecast::BibEntry> entries =
      citecast::ReadBibtex(citecast::BibtexWriter().Entry(paper));
  if (entries.size() != 1 || entries.front().broken) std::abort();
  return 0;
}
