#ifndef CITECAST_CLIENT_FORMATS_BIBTEX_READER_H_
#define CITECAST_CLIENT_FORMATS_BIBTEX_READER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace citecast {

struct BibEntry {
  uint64_t line = 0;  // Where it starts, from 1.
  std::string key;
  // At most one DOI and one arXiv id, each as ParseId() spells it.
  std::vector<std::string> ids;
  // Its syntax is broken, so only the fields before the fault were read.
  bool broken = false;
};

// The entries of a BibTeX or BibLaTeX file, in linear time. A broken entry ends
// at the next line that starts another. Macros are not expanded.
std::vector<BibEntry> ReadBibtex(absl::string_view text);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_BIBTEX_READER_H_
