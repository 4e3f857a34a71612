#ifndef CITECAST_SERVER_ACCESS_TOKENS_H_
#define CITECAST_SERVER_ACCESS_TOKENS_H_

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace citecast {

// Each role may do all that those before it may.
enum class Role { kRead, kWrite, kAdmin };
inline constexpr std::array kRoleNames = {"read", "write", "admin"};

// Bearer tokens, which are checked by their digests.
class Tokens {
 public:
  // Takes one token a line, passing over # comments. An error names `source`,
  // and never a token.
  absl::Status Add(Role role, absl::string_view text, absl::string_view source);

  // For calling a peer; empty if there is none.
  const std::string& first_admin_token() const { return first_admin_token_; }
  bool empty() const { return digests_.empty(); }

  // Checks an `authorization` header, in a time that tells nothing about the
  // tokens. Without any, everything is allowed.
  absl::Status Authorize(std::optional<absl::string_view> header,
                         Role needed) const;

 private:
  using Digest = std::array<unsigned char, 32>;
  static Digest DigestOf(absl::string_view token);

  std::vector<std::pair<Digest, Role>> digests_;
  std::string first_admin_token_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_ACCESS_TOKENS_H_
