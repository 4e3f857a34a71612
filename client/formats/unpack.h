#ifndef CITECAST_CLIENT_FORMATS_UNPACK_H_
#define CITECAST_CLIENT_FORMATS_UNPACK_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/text_source.h"

namespace citecast {

// Each stretch of this many unpacked bytes must come from no less than a
// kMaxExpansion-th as many stored ones.
inline constexpr uint64_t kExpansionStretchBytes = uint64_t{32} << 20;
inline constexpr uint64_t kMaxExpansion = 100;

// Whether a file or folder beside the data, such as a README, is no part of it.
bool IsClutter(absl::string_view name);

// Takes a path inside the archive, which is empty if there is no archive.
using MemberReader =
    absl::FunctionRef<absl::Status(const std::string& path, TextSource& bytes)>;

// Undoes any layers of gzip, bzip2, xz, zstd, zip and tar, and calls `read`
// with the bytes of each file inside, until it returns an error.
absl::Status Unpack(TextSource& stored, MemberReader read);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_UNPACK_H_
