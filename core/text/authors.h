#ifndef CITECAST_CORE_TEXT_AUTHORS_H_
#define CITECAST_CORE_TEXT_AUTHORS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/base/small_array.h"

namespace citecast {

using Author = uint32_t;

// What the spellings of a name share: "e witten" for "Edward Witten",
// "Witten, E." and "Witten E". A name with a digit is an id, and stays whole.
std::string AuthorKey(absl::string_view name);

// Who wrote what.
struct Authors {
  // Gives a paper its authors, in place of any that it had.
  void Set(uint32_t paper, absl::Span<const std::string> names);
  // Those of the names that are known. Both are ascending.
  std::vector<Author> Find(absl::Span<const std::string> names) const;
  absl::Span<const Author> Of(uint32_t paper) const;
  // Starts to fetch those.
  void Prefetch(uint32_t paper) const {
    if (paper < by_paper.size()) by_paper[paper].Prefetch();
  }
  // The authors whose key has this last word, in no order.
  std::vector<Author> WithSurname(absl::string_view surname) const;
  // Makes `initials` from `keys`.
  void ListInitials();

  absl::flat_hash_map<std::string, Author> keys;
  std::vector<SmallArray<Author>> by_paper;  // Up to the last that has had any.
  std::vector<SmallArray<uint32_t>> papers;  // By author, ascending.
  // What stands before the last word of any key. Not saved.
  absl::flat_hash_set<std::string> initials;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_AUTHORS_H_
