#ifndef CITECAST_CLIENT_FORMATS_BIBTEX_ENTRY_IDS_H_
#define CITECAST_CLIENT_FORMATS_BIBTEX_ENTRY_IDS_H_

#include <map>
#include <string>
#include <vector>

namespace citecast {

// TeX values, by field name in lower case.
using BibFields = std::map<std::string, std::string>;

// The entry's DOI and arXiv id, where it has them.
std::vector<std::string> EntryIds(const BibFields& fields);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_BIBTEX_ENTRY_IDS_H_
