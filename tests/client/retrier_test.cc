// Which failures are retried, against a server that fails as it is told.

#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "citecast/v1/admin.grpc.pb.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "citecast/v1/ranking.grpc.pb.h"
#include "client/bulk_writer.h"
#include "client/client.h"
#include "gmock/gmock.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

enum Step { kAnswer, kDown, kBusy, kFull, kHang };

// Each answer, and each piece of a stream, takes the next step; the last
// repeats.
class Script {
 public:
  void Set(std::deque<Step> steps) {
    const absl::MutexLock lock(&mutex_);
    steps_ = std::move(steps);
  }

  grpc::Status Play(grpc::ServerContext& context) {
    switch (Next()) {
      case kAnswer:
        return grpc::Status::OK;
      case kDown:
        return {grpc::StatusCode::UNAVAILABLE, "stopping"};
      case kBusy:
        context.AddTrailingMetadata("retry-after-ms", "1");
        [[fallthrough]];
      case kFull:
        return {grpc::StatusCode::RESOURCE_EXHAUSTED, "no room"};
      case kHang:
        break;
    }
    while (!context.IsCancelled()) absl::SleepFor(absl::Milliseconds(1));
    return grpc::Status::CANCELLED;
  }

  template <typename Response>
  grpc::Status PlayTwice(grpc::ServerContext& context, const Response& response,
                         grpc::ServerWriter<Response>& stream) {
    for (int i = 0; i < 2; ++i) {
      if (grpc::Status status = Play(context); !status.ok()) return status;
      stream.Write(response);
    }
    return grpc::Status::OK;
  }

 private:
  Step Next() {
    const absl::MutexLock lock(&mutex_);
    const Step step = steps_.front();
    if (steps_.size() > 1) steps_.pop_front();
    return step;
  }

  absl::Mutex mutex_;
  std::deque<Step> steps_;
};

struct FakeIngest : v1::IngestService::Service {
  explicit FakeIngest(Script& shared) : script(shared) {}

  grpc::Status Submit(grpc::ServerContext* context,
                      const v1::SubmitRequest* /*request*/,
                      v1::SubmitResponse* /*response*/) override {
    return script.Play(*context);
  }

  // Echoes each paper's id as its receipt's error.
  grpc::Status SubmitStream(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::SubmitStreamResponse,
                               v1::SubmitStreamRequest>* stream) override {
    for (v1::SubmitStreamRequest request; stream->Read(&request);) {
      if (grpc::Status status = script.Play(*context); !status.ok())
        return status;
      v1::SubmitStreamResponse response;
      for (const v1::Event& event : request.events()) {
        response.add_receipts()->set_error(event.paper().id());
      }
      stream->Write(response);
    }
    return grpc::Status::OK;
  }

  Script& script;
};

struct FakeRanking : v1::RankingService::Service {
  explicit FakeRanking(Script& shared) : script(shared) {}

  grpc::Status Rank(grpc::ServerContext* context,
                    const v1::RankRequest* /*request*/,
                    grpc::ServerWriter<v1::RankResponse>* stream) override {
    v1::RankResponse page;
    page.mutable_ranking()->add_papers();
    return script.PlayTwice(*context, page, *stream);
  }

  grpc::Status Watch(grpc::ServerContext* context,
                     const v1::WatchRequest* /*request*/,
                     grpc::ServerWriter<v1::WatchResponse>* stream) override {
    return script.PlayTwice(*context, {}, *stream);
  }

  Script& script;
};

struct FakeAdmin : v1::AdminService::Service {
  explicit FakeAdmin(Script& shared) : script(shared) {}

  grpc::Status Update(grpc::ServerContext* context,
                      const v1::UpdateRequest* /*request*/,
                      v1::UpdateResponse* /*response*/) override {
    return script.Play(*context);
  }

  grpc::Status Backup(grpc::ServerContext* context,
                      const v1::BackupRequest* /*request*/,
                      grpc::ServerWriter<v1::BackupResponse>* stream) override {
    v1::BackupResponse piece;
    piece.set_data("piece");
    piece.set_sequence(7);
    return script.PlayTwice(*context, piece, *stream);
  }

  Script& script;
};

class RetrierTest : public testing::Test {
 protected:
  Client ClientFacing(std::deque<Step> steps,
                      const ClientOptions& options = {}) {
    script_.Set(std::move(steps));
    return Client::Connect(absl::StrCat("127.0.0.1:", port_), options).value();
  }

 private:
  Script script_;
  FakeIngest ingest_{script_};
  FakeRanking ranking_{script_};
  FakeAdmin admin_{script_};
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_ =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(),
                            &port_)
          .RegisterService(&ingest_)
          .RegisterService(&ranking_)
          .RegisterService(&admin_)
          .BuildAndStart();
};

v1::Event Paper(const std::string& id, bool force = false) {
  v1::Event event;
  event.mutable_paper()->set_id(id);
  event.set_force(force);
  return event;
}

v1::Event Update(const std::string& key) {
  v1::Event event;
  event.mutable_update()->set_key(key);
  return event;
}

absl::Status Submit(const Client& client, const v1::Event& event) {
  v1::SubmitRequest request;
  *request.add_events() = Paper("first");
  *request.add_events() = event;
  return client.Submit(request).status();
}

absl::Status SubmitInBulk(const Client& client, const v1::Event& event) {
  BulkWriter writer(client);
  writer.Write(event, [](const v1::Receipt&) {}).IgnoreError();
  return writer.Finish().status();
}

TEST_F(RetrierTest, EventsThatCannotApplyTwiceAreSentAgain) {
  for (const auto submit : {Submit, SubmitInBulk}) {
    for (const v1::Event& event : {Paper("a"), Update("key")}) {
      EXPECT_EQ(submit(ClientFacing({kDown, kBusy, kAnswer}), event),
                absl::OkStatus());
    }
  }
}

TEST_F(RetrierTest, OtherEventsAreSentAgainOnlyIfTheyWereTurnedAway) {
  for (const auto submit : {Submit, SubmitInBulk}) {
    for (const v1::Event& event : {Paper("a", /*force=*/true), Update("")}) {
      EXPECT_EQ(submit(ClientFacing({kBusy, kAnswer}), event),
                absl::OkStatus());
      EXPECT_THAT(submit(ClientFacing({kDown, kAnswer}), event).ToString(),
                  HasSubstr("not tried again"));
    }
  }
  EXPECT_TRUE(ClientFacing({kBusy, kAnswer}).Update().ok());
  EXPECT_TRUE(
      absl::IsUnavailable(ClientFacing({kDown, kAnswer}).Update().status()));
}

TEST_F(RetrierTest, ALimitWithoutRetryAfterIsFinal) {
  for (const auto submit : {Submit, SubmitInBulk}) {
    EXPECT_EQ(submit(ClientFacing({kFull, kAnswer}), Paper("a")),
              absl::ResourceExhaustedError("no room"));
  }
}

TEST_F(RetrierTest, RetriesEndOrCanBeTurnedOff) {
  for (const auto submit : {Submit, SubmitInBulk}) {
    EXPECT_TRUE(absl::IsUnavailable(
        submit(ClientFacing({kDown}, {.retry_for = absl::Milliseconds(100)}),
               Paper("a"))));
    EXPECT_TRUE(absl::IsUnavailable(submit(
        ClientFacing({kDown, kAnswer}, {.retry_for = absl::ZeroDuration()}),
        Paper("a"))));
  }
}

TEST_F(RetrierTest, TheTimeoutEndsAWaitForAnAnswer) {
  for (const auto submit : {Submit, SubmitInBulk}) {
    EXPECT_THAT(
        submit(ClientFacing({kHang}, {.timeout = absl::Seconds(1)}), Paper("a"))
            .ToString(),
        HasSubstr("timeout of 1s"));
  }
}

TEST_F(RetrierTest, BulkWriterGivesEachReceiptOnceAcrossBrokenStreams) {
  constexpr int kEvents = 10'000;
  BulkWriter writer(
      ClientFacing({kAnswer, kDown, kBusy, kAnswer, kAnswer, kDown, kAnswer}));
  int answered = 0;
  for (int i = 0; i < kEvents; ++i) {
    const auto check = [&answered, i](const v1::Receipt& receipt) {
      EXPECT_EQ(receipt.error(), absl::StrCat(i));
      EXPECT_EQ(answered++, i);
    };
    ASSERT_EQ(writer.Write(Paper(absl::StrCat(i)), check), absl::OkStatus());
  }
  EXPECT_EQ(writer.Finish().status(), absl::OkStatus());
  EXPECT_EQ(answered, kEvents);
}

TEST_F(RetrierTest, RankDropsThePagesOfAFailedAttempt) {
  EXPECT_EQ(
      ClientFacing({kAnswer, kDown, kAnswer}).Rank({}).value().papers_size(),
      2);
}

TEST_F(RetrierTest, WatchReconnectsUntilAnErrorIsFinal) {
  int rankings = 0;
  EXPECT_EQ(ClientFacing({kAnswer, kDown, kBusy, kAnswer, kFull})
                .Watch({}, [&](const v1::Ranking&) { return ++rankings > 0; }),
            absl::ResourceExhaustedError("no room"));
  EXPECT_EQ(rankings, 2);
}

TEST_F(RetrierTest, BackupStartsAgainOnlyBeforeItsFirstPiece) {
  std::vector<std::string> pieces;
  const auto keep = [&pieces](absl::string_view data) {
    pieces.emplace_back(data);
    return absl::OkStatus();
  };
  EXPECT_EQ(ClientFacing({kDown, kAnswer}).Backup(keep).value(), 7);
  EXPECT_THAT(std::exchange(pieces, {}), ElementsAre("piece", "piece"));
  EXPECT_TRUE(absl::IsUnavailable(
      ClientFacing({kAnswer, kDown, kAnswer}).Backup(keep).status()));
  EXPECT_THAT(pieces, ElementsAre("piece"));
}

TEST_F(RetrierTest, BackupStopsAtTheConsumersError) {
  const auto fail = [](absl::string_view) {
    return absl::DataLossError("disk");
  };
  EXPECT_EQ(ClientFacing({kAnswer, kHang}).Backup(fail).status(),
            absl::DataLossError("disk"));
}

}  // namespace
}  // namespace citecast
