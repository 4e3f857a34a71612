// Client and BulkWriter against a scripted server.

#include "client/client.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/notification.h"
#include "absl/time/clock.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "citecast/v1/ranking.grpc.pb.h"
#include "client/bulk_writer.h"
#include "gmock/gmock.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr size_t kMessageBytes = size_t{4} << 20;
constexpr uint64_t kRankings = 300;

// Echoes each paper's id as its receipt's error, and fails on the id "fail".
class FakeIngest : public v1::IngestService::Service {
  grpc::Status SubmitStream(
      grpc::ServerContext* /*context*/,
      grpc::ServerReaderWriter<v1::SubmitStreamResponse,
                               v1::SubmitStreamRequest>* stream) override {
    uint64_t sequence = 0;
    for (v1::SubmitStreamRequest request; stream->Read(&request);) {
      v1::SubmitStreamResponse response;
      for (const v1::Event& event : request.events()) {
        if (event.paper().id() == "fail")
          return {grpc::StatusCode::RESOURCE_EXHAUSTED, "no room"};
        response.add_receipts()->set_error(event.paper().id());
        response.set_sequence(++sequence);
      }
      stream->Write(response);
    }
    return grpc::Status::OK;
  }
};

class FakeRanking : public v1::RankingService::Service {
 public:
  absl::Notification all_sent;

 private:
  // A page for each candidate.
  grpc::Status Rank(grpc::ServerContext* /*context*/,
                    const v1::RankRequest* request,
                    grpc::ServerWriter<v1::RankResponse>* stream) override {
    for (const std::string& id : request->query().candidates()) {
      if (id == "fail") return {grpc::StatusCode::NOT_FOUND, "no such paper"};
      v1::RankResponse page;
      page.mutable_ranking()->set_sequence(7);
      page.mutable_ranking()->add_papers()->set_id(id);
      stream->Write(page);
    }
    return grpc::Status::OK;
  }

  // Sends far more than a connection can buffer, and then stays open.
  grpc::Status Watch(grpc::ServerContext* context,
                     const v1::WatchRequest* request,
                     grpc::ServerWriter<v1::WatchResponse>* stream) override {
    if (request->query().like() == "fail")
      return {grpc::StatusCode::NOT_FOUND, "no such paper"};
    v1::WatchResponse response;
    response.mutable_ranking()->add_papers()->mutable_title()->resize(200'000,
                                                                      't');
    for (uint64_t sequence = 1; sequence <= kRankings; ++sequence) {
      response.mutable_ranking()->set_sequence(sequence);
      stream->Write(response);
    }
    all_sent.Notify();
    while (!context->IsCancelled()) absl::SleepFor(absl::Milliseconds(1));
    return grpc::Status::CANCELLED;
  }
};

// A loopback port that is ours, and refuses connections.
class ClosedPort {
 public:
  ClosedPort() {
    sockaddr_in address = {.sin_family = AF_INET,
                           .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
    address_ = absl::StrCat("127.0.0.1:", ntohs(address.sin_port));
  }
  ~ClosedPort() { close(socket_); }

  const std::string& address() const { return address_; }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  std::string address_;
};

class ClientTest : public testing::Test {
 protected:
  ClientTest() {
    int port = 0;
    server_ = grpc::ServerBuilder()
                  .AddListeningPort("127.0.0.1:0",
                                    grpc::InsecureServerCredentials(), &port)
                  .RegisterService(&ingest_)
                  .RegisterService(&ranking_)
                  .BuildAndStart();
    address_ = absl::StrCat("127.0.0.1:", port);
  }

  Client Connect() const { return Client::Connect(address_).value(); }

  FakeIngest ingest_;
  FakeRanking ranking_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

v1::Event Paper(const std::string& id, size_t abstract_bytes = 0) {
  v1::Event event;
  event.mutable_paper()->set_id(id);
  event.mutable_paper()->mutable_abstract()->resize(abstract_bytes, 'a');
  return event;
}

void Ignore(const v1::Receipt& /*receipt*/) {}

TEST(ConnectTest, NamesAnUnreachableAddress) {
  const ClosedPort port;
  const absl::Status status = Client::Connect(port.address()).status();
  EXPECT_TRUE(absl::IsUnavailable(status));
  EXPECT_THAT(std::string(status.message()), HasSubstr(port.address()));
}

TEST_F(ClientTest, LoopbackIgnoresTheProxy) {
  const ClosedPort proxy;
  setenv("grpc_proxy", ("http://" + proxy.address()).c_str(), 1);
  setenv("no_grpc_proxy", "", 1);
  EXPECT_EQ(Client::Connect(address_).status(), absl::OkStatus());
  unsetenv("grpc_proxy");
}

TEST_F(ClientTest, RankJoinsPagesAndFailsIfAnyDoes) {
  v1::Query query;
  query.add_candidates("a");
  query.add_candidates("b");
  const v1::Ranking ranking = Connect().Rank(query).value();
  ASSERT_EQ(ranking.papers_size(), 2);
  EXPECT_EQ(ranking.papers(1).id(), "b");
  EXPECT_EQ(ranking.sequence(), 7);

  query.add_candidates("fail");
  EXPECT_EQ(Connect().Rank(query).status(),
            absl::NotFoundError("no such paper"));
}

TEST_F(ClientTest, WatchSkipsToTheNewestRankingForASlowCallback) {
  uint64_t calls = 0;
  const absl::Status status =
      Connect().Watch({}, [&](const v1::Ranking& ranking) {
        ++calls;
        EXPECT_TRUE(ranking_.all_sent.WaitForNotificationWithTimeout(
            absl::Seconds(60)));
        return ranking.sequence() < kRankings;
      });
  EXPECT_EQ(status, absl::OkStatus());
  EXPECT_LT(calls, kRankings / 2);
}

TEST_F(ClientTest, WatchEndsOnAStopRequest) {
  const std::stop_source stop;
  const std::jthread stopper([&] {
    ranking_.all_sent.WaitForNotification();
    stop.request_stop();
  });
  EXPECT_EQ(Connect().Watch(
                {}, [](const v1::Ranking&) { return true; }, stop.get_token()),
            absl::OkStatus());
}

TEST_F(ClientTest, WatchReturnsTheServersError) {
  v1::Query query;
  query.set_like("fail");
  EXPECT_EQ(Connect().Watch(query, [](const v1::Ranking&) { return true; }),
            absl::NotFoundError("no such paper"));
}

TEST_F(ClientTest, BulkWriterPairsReceiptsAndStaysOnlyALittleAhead) {
  constexpr int kEvents = 20'000;
  BulkWriter writer(Connect());
  int answered = 0;
  for (int i = 0; i < kEvents; ++i) {
    const size_t bytes = i < 100 ? 100'000 : 0;
    ASSERT_TRUE(writer
                    .Write(Paper(absl::StrCat(i), bytes),
                           [&answered, i](const v1::Receipt& receipt) {
                             EXPECT_EQ(receipt.error(), absl::StrCat(i));
                             EXPECT_EQ(answered++, i);
                           })
                    .ok());
    ASSERT_LT(i - answered, 6000);
  }
  EXPECT_EQ(writer.Finish().value(), kEvents);
  EXPECT_EQ(answered, kEvents);
}

TEST_F(ClientTest, BulkWriterSendsWhatFitsAndRejectsTheRestAlone) {
  // Tags, lengths and the id take 18 bytes.
  constexpr size_t kLargest = kMessageBytes - 18;
  BulkWriter writer(Connect());
  std::vector<std::string> errors;
  const auto keep = [&errors](const v1::Receipt& receipt) {
    errors.push_back(receipt.error());
  };
  ASSERT_TRUE(writer.Write(Paper("x", kLargest + 1), keep).ok());
  ASSERT_TRUE(writer.Write(Paper("a"), keep).ok());
  ASSERT_TRUE(writer.Write(Paper("b", kLargest), keep).ok());
  ASSERT_TRUE(writer.Write(Paper("c"), keep).ok());
  EXPECT_EQ(writer.Finish().status(), absl::OkStatus());
  EXPECT_THAT(errors,
              ElementsAre(HasSubstr("over the message limit"), "a", "b", "c"));
}

TEST_F(ClientTest, BulkWriterKeepsReturningTheServersError) {
  BulkWriter writer(Connect());
  absl::Status status = writer.Write(Paper("fail"), Ignore);
  for (int i = 0; i < 20'000 && status.ok(); ++i) {
    status = writer.Write(Paper("a"), Ignore);
  }
  EXPECT_EQ(status, absl::ResourceExhaustedError("no room"));
  EXPECT_EQ(writer.Finish().status(), status);
}

TEST_F(ClientTest, BulkWriterCanBeAbandonedOrLeftEmpty) {
  const Client client = Connect();
  EXPECT_TRUE(BulkWriter(client).Write(Paper("a"), Ignore).ok());
  EXPECT_EQ(BulkWriter(client).Finish().value(), 0);
}

}  // namespace
}  // namespace citecast
