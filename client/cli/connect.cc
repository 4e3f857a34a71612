#include "client/cli/connect.h"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/commands.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "core/base/status_macros.h"
#include "grpc/support/log.h"

namespace citecast {
namespace {

constexpr std::streamsize kMaxFileBytes = 1 << 20;

absl::string_view TokenVariable() {
  return absl::StripAsciiWhitespace(
      absl::NullSafeStringView(std::getenv("CITECAST_TOKEN")));
}

// The first line that is neither blank nor a comment, so that the server's own
// file will do.
absl::StatusOr<std::string> ReadToken(const std::string& path) {
  std::ifstream file(path);
  if (!file) return absl::ErrnoToStatus(errno, path);
  std::string text(kMaxFileBytes, '\0');
  text.resize(file.read(text.data(), kMaxFileBytes).gcount());
  for (absl::string_view token :
       absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    token = absl::StripAsciiWhitespace(token);
    if (!token.empty() && token.front() != '#') return std::string(token);
  }
  return absl::InvalidArgumentError(absl::StrCat(path, ": holds no token"));
}

}  // namespace

absl::StatusOr<Client> Connect(const GlobalOptions& global) {
  // Only gRPC's log says why it cannot use a key. Its first line has the cause.
  gpr_set_log_function([](gpr_log_func_args* entry) {
    static std::atomic_flag shown;
    if (!shown.test_and_set()) Warn(entry->message);
  });

  ClientOptions options = global.client;
  options.token = std::string(TokenVariable());
  if (!global.token_file.empty()) {
    ASSIGN_OR_RETURN(options.token, ReadToken(global.token_file));
  }

  absl::StatusOr<Client> client = Client::Connect(global.server, options);
  const absl::Status& status = client.status();
  if (!absl::StrContains(status.message(), "TLS")) return client;
  return absl::Status(
      status.code(),
      absl::StrCat(status.message(),
                   absl::IsFailedPrecondition(status)
                       ? "; see --tls and --insecure"
                       : "; see --tls, --tls-ca, --tls-cert and --tls-key"));
}

std::string Explain(const absl::Status& error, const GlobalOptions& global) {
  if (!absl::IsUnauthenticated(error)) return std::string(error.message());
  if (global.token_file.empty() && TokenVariable().empty()) {
    return "the server needs a token: set CITECAST_TOKEN, or use --token-file";
  }
  return absl::StrCat(
      "the server does not accept the token in ",
      global.token_file.empty() ? "CITECAST_TOKEN" : global.token_file);
}

}  // namespace citecast
