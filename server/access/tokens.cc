#include "server/access/tokens.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace citecast {

absl::Status Tokens::Add(Role role, absl::string_view text,
                         absl::string_view source) {
  const size_t before = digests_.size();
  for (absl::string_view line :
       absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n',
                      absl::SkipWhitespace())) {
    line = absl::StripAsciiWhitespace(line);
    if (line.front() == '#') continue;
    if (!std::all_of(line.begin(), line.end(), absl::ascii_isgraph)) {
      return absl::InvalidArgumentError(absl::StrCat(
          source, ": a token must be printable ASCII without spaces"));
    }
    digests_.emplace_back(DigestOf(line), role);
    if (role == Role::kAdmin && first_admin_token_.empty())
      first_admin_token_ = std::string(line);
  }
  if (digests_.size() > before) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(source, " holds no token"));
}

absl::Status Tokens::Authorize(std::optional<absl::string_view> header,
                               Role needed) const {
  if (empty()) return absl::OkStatus();
  constexpr absl::string_view kScheme = "Bearer ";
  if (!header || !absl::StartsWithIgnoreCase(*header, kScheme)) {
    return absl::UnauthenticatedError("this server needs a bearer token");
  }
  const Digest offered =
      DigestOf(absl::StripAsciiWhitespace(header->substr(kScheme.size())));
  std::optional<Role> role;
  for (const auto& [digest, its_role] : digests_) {
    if (CRYPTO_memcmp(digest.data(), offered.data(), digest.size()) == 0) {
      role = std::max(role.value_or(its_role), its_role);
    }
  }
  if (!role) return absl::UnauthenticatedError("the token is not valid");
  if (*role >= needed) return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrCat(
      "this call needs the ", kRoleNames.at(static_cast<size_t>(needed)),
      " role, and the token has ", kRoleNames.at(static_cast<size_t>(*role))));
}

Tokens::Digest Tokens::DigestOf(absl::string_view token) {
  Digest digest;
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(),
         digest.data());
  return digest;
}

}  // namespace citecast
