#ifndef CITECAST_CLIENT_FORMATS_BIBTEX_WRITER_H_
#define CITECAST_CLIENT_FORMATS_BIBTEX_WRITER_H_

#include <string>

#include "absl/container/flat_hash_map.h"
#include "core/events/event.h"

namespace citecast {

// Writes papers as BibTeX entries with distinct keys. TeX reads nothing in a
// paper's text as a command.
class BibtexWriter {
 public:
  std::string Entry(const PaperEvent& paper);

 private:
  absl::flat_hash_map<std::string, int> key_uses_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_BIBTEX_WRITER_H_
