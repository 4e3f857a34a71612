#include "client/connection.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <chrono>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/support/channel_arguments.h"

namespace citecast {
namespace {

constexpr std::chrono::seconds kConnectTimeout{5};

bool IsLoopback(const std::string& address) {
  const std::string host = address.substr(0, address.rfind(':'));
  in_addr ipv4{};
  if (inet_pton(AF_INET, host.c_str(), &ipv4) == 1) {
    return ntohl(ipv4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  return host == "[::1]" || absl::EqualsIgnoreCase(host, "localhost");
}

}  // namespace

absl::StatusOr<Connection> Connection::Open(const std::string& address) {
  grpc::ChannelArguments arguments;
  // A watched ranking comes in one message, however long it is.
  arguments.SetMaxReceiveMessageSize(-1);
  if (IsLoopback(address)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const std::shared_ptr<grpc::Channel> channel = grpc::CreateCustomChannel(
      address, grpc::InsecureChannelCredentials(), arguments);

  const auto unreachable = [&address](absl::string_view reason) {
    return absl::UnavailableError(
        absl::StrCat("cannot reach a server at ", address, ": ", reason));
  };
  const auto deadline = std::chrono::system_clock::now() + kConnectTimeout;
  while (true) {
    const grpc_connectivity_state state =
        channel->GetState(/*try_to_connect=*/true);
    if (state == GRPC_CHANNEL_READY) return Connection{address, channel};
    if (state != GRPC_CHANNEL_IDLE && state != GRPC_CHANNEL_CONNECTING) {
      return unreachable(
          "check that citecast-server is running at this HOST:PORT");
    }
    if (!channel->WaitForStateChange(state, deadline)) {
      return unreachable(
          absl::StrCat("no answer in ", kConnectTimeout.count(), " seconds"));
    }
  }
}

absl::Status Connection::ToStatus(const grpc::Status& status) const {
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE) {
    return absl::UnavailableError(
        absl::StrCat("the server at ", address,
                     " is unavailable: ", status.error_message()));
  }
  // The two libraries number their codes alike.
  return {static_cast<absl::StatusCode>(status.error_code()),
          status.error_message()};
}

}  // namespace citecast
