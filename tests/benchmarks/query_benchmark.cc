// Times calls to a running server through the client library.
//
//   query_benchmark ADDRESS FILE SECONDS once|repeat
//
// Each line of FILE is a name, a method and its request as protobuf JSON, with
// tabs between. They are called in order, until SECONDS pass or SIGTERM comes.
// Prints each name with its count and its median, p99 and mean in seconds.

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/client.h"
#include "client/connection.h"
#include "core/base/status_macros.h"
#include "google/protobuf/empty.pb.h"
#include "google/protobuf/util/json_util.h"
#include "grpcpp/impl/codegen/client_unary_call.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "grpcpp/impl/rpc_method.h"

namespace citecast {
namespace {

using Call = std::function<absl::Status()>;
using Clock = std::chrono::steady_clock;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
volatile std::sig_atomic_t stopped = 0;

// What a generated stub would do. An empty request asks about the whole server.
absl::Status CheckHealth(const Connection& connection) {
  static const grpc::internal::RpcMethod kMethod(
      "/grpc.health.v1.Health/Check", grpc::internal::RpcMethod::NORMAL_RPC);
  grpc::ClientContext context;
  google::protobuf::Empty response;
  return connection.ToStatus(grpc::internal::BlockingUnaryCall(
      connection.channel.get(), kMethod, &context, google::protobuf::Empty(),
      &response));
}

absl::Status Submit(const Client& client, const v1::SubmitRequest& request) {
  ASSIGN_OR_RETURN(const v1::SubmitResponse response, client.Submit(request));
  return response.receipts(0).outcome() == v1::OUTCOME_APPLIED
             ? absl::OkStatus()
             : absl::InternalError(response.ShortDebugString());
}

template <typename Request, typename Send>
absl::StatusOr<Call> Bind(const std::string& json, Send send) {
  Request request;
  const auto parsed =
      google::protobuf::util::JsonStringToMessage(json, &request);
  if (!parsed.ok()) return absl::InvalidArgumentError(parsed.ToString());
  return Call([request, send] { return send(request); });
}

template <typename Request, typename Response>
absl::StatusOr<Call> Bind(const std::string& json, const Client& client,
                          Response (Client::*method)(const Request&) const) {
  return Bind<Request>(json, [&client, method](const Request& request) {
    return (client.*method)(request).status();
  });
}

absl::StatusOr<Call> Prepare(const Client& client, const Connection& connection,
                             const std::string& method,
                             const std::string& json) {
  if (method == "Check") return Call([&] { return CheckHealth(connection); });
  if (method == "GetStatus") {
    return Call([&] { return client.GetStatus().status(); });
  }
  if (method == "GetModel") {
    return Call([&] { return client.GetModel().status(); });
  }
  if (method == "Watch") {
    return Bind<v1::WatchRequest>(json, [&](const auto& request) {
      return client.Watch(request.query(),
                          [](const v1::Ranking& /*first*/) { return false; });
    });
  }
  if (method == "GetCitationCounts") {
    return Bind<v1::GetCitationCountsRequest>(json, [&](const auto& request) {
      return client.GetCitationCounts(request.id()).status();
    });
  }
  if (method == "Rank") {
    return Bind<v1::RankRequest>(json, [&](const auto& request) {
      return client.Rank(request.query()).status();
    });
  }
  if (method == "GetPaper") {
    return Bind<v1::GetPaperRequest>(json, [&](const auto& request) {
      return client.GetPaper(request.id()).status();
    });
  }
  if (method == "Submit") {
    return Bind<v1::SubmitRequest>(
        json, [&](const auto& request) { return Submit(client, request); });
  }
  if (method == "Forecast") return Bind(json, client, &Client::Forecast);
  if (method == "GetBibtex") return Bind(json, client, &Client::GetBibtex);
  if (method == "ListUpdates") return Bind(json, client, &Client::ListUpdates);
  if (method == "ListTopics") return Bind(json, client, &Client::ListTopics);
  if (method == "ListDrifts") return Bind(json, client, &Client::ListDrifts);
  if (method == "SearchPapers") {
    return Bind(json, client, &Client::SearchPapers);
  }
  if (method == "GetTopicHistory") {
    return Bind(json, client, &Client::GetTopicHistory);
  }
  if (method == "GetTopicPropagation") {
    return Bind(json, client, &Client::GetTopicPropagation);
  }
  return absl::InvalidArgumentError("unknown method: " + method);
}

double SecondsSince(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

void Report(const std::string& name, std::vector<double>& times) {
  std::sort(times.begin(), times.end());
  const size_t count = times.size();
  std::cout << name << '\t' << count << '\t' << times[count / 2] << '\t'
            << times[count * 99 / 100] << '\t'
            << std::reduce(times.begin(), times.end()) /
                   static_cast<double>(count)
            << '\n';
}

absl::Status Run(const std::vector<std::string>& arguments) {
  double seconds = 0;
  if (arguments.size() != 4 || !absl::SimpleAtod(arguments[2], &seconds)) {
    return absl::InvalidArgumentError(
        "usage: query_benchmark ADDRESS FILE SECONDS once|repeat");
  }
  ASSIGN_OR_RETURN(const Client client, Client::Connect(arguments[0]));
  ASSIGN_OR_RETURN(const Connection connection,
                   Connection::Open(arguments[0], {}));
  std::vector<std::pair<std::string, Call>> calls;
  std::ifstream file(arguments[1]);
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    if (fields.size() != 3) return absl::InvalidArgumentError(line);
    ASSIGN_OR_RETURN(Call call,
                     Prepare(client, connection, fields[1], fields[2]));
    calls.emplace_back(fields[0], std::move(call));
  }
  if (calls.empty()) return absl::InvalidArgumentError("no calls to make");

  std::cout << "ready\n" << std::flush;
  std::map<std::string, std::vector<double>> times;
  const bool repeat = arguments[3] == "repeat";
  const Clock::time_point start = Clock::now();
  for (size_t i = 0; repeat || i < calls.size(); ++i) {
    const auto& [name, call] = calls[i % calls.size()];
    const Clock::time_point began = Clock::now();
    RETURN_IF_ERROR(call());
    const double took = SecondsSince(began);
    times[name].push_back(took);
    if (stopped != 0 || SecondsSince(start) > seconds) break;
  }
  for (auto& [name, series] : times) Report(name, series);
  return absl::OkStatus();
}

}  // namespace
}  // namespace citecast

int main(int argc, char** argv) {
  if (std::signal(SIGTERM, [](int) { citecast::stopped = 1; }) == SIG_ERR) {
    return 1;
  }
  const absl::Status status = citecast::Run({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status << '\n';
  return status.ok() ? 0 : 1;
}
