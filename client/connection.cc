#include "client/connection.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "citecast/v1/insight.grpc.pb.h"
#include "client/loopback.h"
#include "core/base/status_macros.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/support/channel_arguments.h"

namespace citecast {
namespace {

constexpr absl::Duration kConnectTimeout = absl::Seconds(5);
// For a server that a script has started on the line before.
constexpr absl::Duration kStartGrace = absl::Milliseconds(700);

bool IsLoopback(const std::string& address) {
  return IsLoopbackHost(address.substr(0, address.rfind(':')));
}

absl::Status Validate(const std::string& address,
                      const ClientOptions& options) {
  const std::string& token = options.token;
  if (!std::all_of(token.begin(), token.end(), absl::ascii_isprint)) {
    return absl::InvalidArgumentError(
        "a token must be one line of printable ASCII");
  }
  if (!token.empty() && !options.UsesTls() && !options.allow_clear_token &&
      !IsLoopback(address)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "refusing to send a token in clear to ", address,
        ", which is not a loopback address: use TLS, or allow it"));
  }
  if (options.certificate_file.empty() != options.key_file.empty()) {
    return absl::InvalidArgumentError(
        "mutual TLS needs both a certificate and its key");
  }
  if (options.timeout <= absl::ZeroDuration()) {
    return absl::InvalidArgumentError("the timeout must be positive");
  }
  return absl::OkStatus();
}

// Returns the text of a file that has a block called `label`, or "" for no
// file.
absl::StatusOr<std::string> ReadPem(const std::string& path,
                                    absl::string_view label) {
  if (path.empty()) return "";
  const std::ifstream file(path);
  if (!file) return absl::ErrnoToStatus(errno, "cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  if (!absl::StrContains(text.str(), absl::StrCat(label, "-----"))) {
    return absl::InvalidArgumentError(absl::StrCat(
        path, " holds no ", absl::AsciiStrToLower(label), " in PEM form"));
  }
  return text.str();
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> Credentials(
    const ClientOptions& options) {
  if (!options.UsesTls()) return grpc::InsecureChannelCredentials();
  grpc::SslCredentialsOptions pems;
  ASSIGN_OR_RETURN(pems.pem_root_certs,
                   ReadPem(options.ca_file, "CERTIFICATE"));
  ASSIGN_OR_RETURN(pems.pem_cert_chain,
                   ReadPem(options.certificate_file, "CERTIFICATE"));
  ASSIGN_OR_RETURN(pems.pem_private_key,
                   ReadPem(options.key_file, "PRIVATE KEY"));
  return grpc::SslCredentials(pems);
}

grpc::ChannelArguments Arguments(const std::string& address) {
  grpc::ChannelArguments arguments;
  // A watched ranking comes in one message, however long it is.
  arguments.SetMaxReceiveMessageSize(-1);
  // By default gRPC would wait up to two minutes to find a restarted server,
  // and a new client would inherit that wait from an older one.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  if (IsLoopback(address)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return arguments;
}

// A channel gives the reason for its failure only to a call.
std::string ExplainFailure(const Connection& connection, absl::Time deadline) {
  grpc::ClientContext context;
  context.set_deadline(absl::ToChronoTime(deadline));
  v1::GetStatusResponse response;
  const grpc::Status status = v1::InsightService::Stub(connection.channel)
                                  .GetStatus(&context, {}, &response);
  const std::string reason = status.error_message();
  if (status.ok() || absl::StrContains(reason, "Failed to connect to remote") ||
      absl::StrContains(reason, "DNS")) {
    return "check that citecast-server is running at this HOST:PORT";
  }
  if (!connection.options.UsesTls()) {
    return absl::StrCat(
        "it may need TLS, or not be citecast-server's gRPC port (", reason,
        ")");
  }
  return absl::StrCat(
      "TLS failed. Check that the server uses TLS, that its certificate is "
      "for this host and from a trusted authority, and whether it needs a "
      "client certificate (",
      reason, ")");
}

}  // namespace

absl::StatusOr<Connection> Connection::Open(const std::string& address,
                                            const ClientOptions& options) {
  RETURN_IF_ERROR(Validate(address, options));
  ASSIGN_OR_RETURN(const auto credentials, Credentials(options));
  Connection connection = {
      address, options,
      grpc::CreateCustomChannel(address, credentials, Arguments(address))};

  const auto unreachable = [&address](absl::string_view reason) {
    return absl::UnavailableError(
        absl::StrCat("cannot reach a server at ", address, ": ", reason));
  };
  const absl::Duration patience = std::min(kConnectTimeout, options.timeout);
  const absl::Time deadline = absl::Now() + patience;
  const absl::Time grace_ends =
      absl::Now() + std::min({kStartGrace, patience / 2, options.retry_for});
  while (true) {
    const grpc_connectivity_state state =
        connection.channel->GetState(/*try_to_connect=*/true);
    if (state == GRPC_CHANNEL_READY) return connection;
    const bool failed =
        state != GRPC_CHANNEL_IDLE && state != GRPC_CHANNEL_CONNECTING;
    if (!connection.channel->WaitForStateChange(
            state, absl::ToChronoTime(failed ? grace_ends : deadline))) {
      return unreachable(failed ? ExplainFailure(connection, deadline)
                                : "no answer in " +
                                      absl::FormatDuration(patience));
    }
  }
}

std::unique_ptr<grpc::ClientContext> Connection::NewContext() const {
  auto context = std::make_unique<grpc::ClientContext>();
  if (!options.token.empty()) {
    context->AddMetadata("authorization", "Bearer " + options.token);
  }
  return context;
}

absl::Status Connection::ToStatus(const grpc::Status& status) const {
  // A server that is stopping cancels the calls that it has not yet begun.
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE ||
      status.error_code() == grpc::StatusCode::CANCELLED) {
    return absl::UnavailableError(
        absl::StrCat("the server at ", address,
                     " is unavailable: ", status.error_message()));
  }
  if (status.error_code() == grpc::StatusCode::DEADLINE_EXCEEDED &&
      options.timeout != absl::InfiniteDuration()) {
    return absl::DeadlineExceededError(absl::StrCat(
        "the server at ", address, " did not finish within the timeout of ",
        absl::FormatDuration(options.timeout)));
  }
  // The two libraries number their codes alike.
  return {static_cast<absl::StatusCode>(status.error_code()),
          status.error_message()};
}

}  // namespace citecast
