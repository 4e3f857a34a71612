#include "server/storage/store.h"

#include <sqlite3.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/storage/records.h"
#include "server/storage/snapshots.h"
#include "tests/core/testing/events.h"
#include "tests/server/scratch_directory.h"

namespace citecast::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::KilledBySignal;

class StoreTest : public ::testing::Test {
 protected:
  absl::Status Restart() {
    store_.reset();
    absl::StatusOr<std::unique_ptr<Store>> store = Store::Open(
        {.directory = scratch_.path(),
         .before_event =
             [](const Event& event) {
               const auto* paper = std::get_if<PaperEvent>(&event.kind);
               if (paper != nullptr && paper->id == "poison") std::abort();
             }},
        metrics_);
    if (!store.ok()) return store.status();
    store_ = *std::move(store);
    return store_->Recover([] { return false; });
  }

  absl::StatusOr<Engine::Submitted> Commit(const std::vector<Event>& events) {
    std::vector<std::string> records;
    records.reserve(events.size());
    for (const Event& event : events) records.push_back(EncodeRecord(event));
    return store_->Commit(records, events);
  }

  void RunSql(const char* sql) {
    store_.reset();
    sqlite3* db = nullptr;
    sqlite3_open((scratch_.path() / "log.sqlite").c_str(), &db);
    EXPECT_EQ(sqlite3_exec(db, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(db);
  }

  void DeleteSnapshots() {
    for (const uint64_t position : ListSnapshots(scratch_.path())) {
      std::filesystem::remove(SnapshotPath(scratch_.path(), position));
    }
  }

  size_t Papers() const { return store_->engine().GetStatus().papers; }

  ScratchDirectory scratch_;
  Metrics metrics_;
  std::unique_ptr<Store> store_;
};

TEST_F(StoreTest, AnEventThatCrashedTwiceBlocksWritesUntilItIsSkipped) {
  const std::vector<Event> events = {Paper("a", 0), Paper("poison", 1),
                                     Paper("b", 2)};
  EXPECT_EXIT((Restart().IgnoreError(), Commit(events).IgnoreError()),
              KilledBySignal(SIGABRT), "");
  EXPECT_EXIT(Restart().IgnoreError(), KilledBySignal(SIGABRT), "");

  ASSERT_TRUE(Restart().ok());
  EXPECT_EQ(store_->health().blocking_event, 3);
  EXPECT_EQ(Papers(), 1);
  EXPECT_THAT(std::string(Commit({Paper("c", 3)}).status().message()),
              HasSubstr("event 3 (paper \"poison\") has crashed it twice"));
  EXPECT_FALSE(store_->Skip(2).ok());
  ASSERT_TRUE(store_->Skip(3).ok());
  EXPECT_EQ(Papers(), 2);
  EXPECT_TRUE(Commit({Paper("c", 3)}).ok());
  EXPECT_EQ(
      store_->engine().Recall(FingerprintOf(events[1]).value()).value().outcome,
      Outcome::kRejected);

  // The skip is in the log, so a replay from the start needs nothing else.
  DeleteSnapshots();
  std::filesystem::remove(scratch_.path() / "crashes");
  ASSERT_TRUE(Restart().ok());
  EXPECT_EQ(Papers(), 3);
}

TEST_F(StoreTest, AnUnfinishedRestoreIsRefused) {
  std::ofstream(scratch_.path() / kRestoringFile).flush();
  EXPECT_THAT(std::string(Restart().message()),
              HasSubstr("unfinished restore"));
}

TEST_F(StoreTest, KeepsTheTwoNewestSnapshots) {
  ASSERT_TRUE(Restart().ok());
  for (const char* id : {"a", "b", "c"}) {
    ASSERT_TRUE(Commit({Paper(id, 0)}).ok());
    store_->ConsiderSnapshot(Store::Moment::kStopping);
  }
  EXPECT_THAT(ListSnapshots(scratch_.path()), ::testing::ElementsAre(4, 3));
}

TEST_F(StoreTest, ASnapshotThatGivesWayLeavesNothingAndIsTakenLater) {
  ASSERT_TRUE(Restart().ok());
  std::vector<Event> events(5000);
  for (size_t i = 0; i < events.size(); ++i)
    events[i] = Paper(std::to_string(i), 0);
  ASSERT_TRUE(Commit(events).ok());
  EXPECT_FALSE(
      store_->ConsiderSnapshot(Store::Moment::kStopping, [] { return true; }));
  for (const auto& file : std::filesystem::directory_iterator(scratch_.path()))
    EXPECT_FALSE(file.path().filename().string().starts_with("snapshot"));

  EXPECT_TRUE(store_->ConsiderSnapshot(Store::Moment::kStopping));
  ASSERT_TRUE(Restart().ok());
  EXPECT_EQ(store_->health().snapshot_sequence, events.size() + 1);
  EXPECT_EQ(Papers(), events.size());
}

TEST_F(StoreTest, DamageToTheLogIsNamedAndNeverPassedOver) {
  ASSERT_TRUE(Restart().ok());
  ASSERT_TRUE(Commit({Paper("a", 0), Paper("b", 1), Paper("c", 2)}).ok());
  store_->ConsiderSnapshot(Store::Moment::kStopping);
  RunSql("DELETE FROM log WHERE position = 4");
  EXPECT_THAT(std::string(Restart().message()),
              HasSubstr("4 were acknowledged"));
  std::filesystem::remove(scratch_.path() / "acknowledged");
  EXPECT_THAT(std::string(Restart().message()), HasSubstr("ends at record 3"));
  DeleteSnapshots();
  RunSql("UPDATE log SET record = x'0a00' WHERE position = 3");
  EXPECT_THAT(std::string(Restart().message()), HasSubstr("record 3 of"));
  RunSql("DELETE FROM log WHERE position = 2");
  EXPECT_THAT(std::string(Restart().message()), HasSubstr("record 2 of"));
}

}  // namespace
}  // namespace citecast::testing
