#include "server/ingest/ingest.h"

#include <atomic>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/synchronization/notification.h"
#include "gtest/gtest.h"
#include "server/storage/backup.h"
#include "server/support/refusal.h"
#include "tests/core/testing/events.h"
#include "tests/server/scratch_directory.h"

namespace citecast::testing {
namespace {

// The paper "slow" holds up the writer until it is released.
class IngestConcurrencyTest : public ::testing::Test {
 protected:
  IngestConcurrencyTest() {
    EXPECT_TRUE(store_->Recover([] { return false; }).ok());
  }

  absl::StatusOr<Engine::Submitted> Submit(std::vector<Event> events,
                                           const Ingest::Caller& caller = {}) {
    return ingest_.Submit(caller, [&] { return std::move(events); });
  }

  std::jthread HoldUpTheWriter() {
    std::jthread thread(
        [this] { EXPECT_TRUE(Submit({Paper("slow", 0)}).ok()); });
    held_.WaitForNotification();
    return thread;
  }

  void Hold(const Event& event) {
    const auto* paper = std::get_if<PaperEvent>(&event.kind);
    if (paper == nullptr || paper->id != "slow") return;
    held_.Notify();
    release_.WaitForNotification();
  }

  static constexpr size_t kQueue = 8;
  ScratchDirectory scratch_;
  Metrics metrics_;
  absl::Notification held_;
  absl::Notification release_;
  const std::unique_ptr<Store> store_ =
      Store::Open({.directory = scratch_.path(),
                   .snapshot_after = absl::ZeroDuration(),
                   .before_event = [this](const Event& event) { Hold(event); }},
                  metrics_)
          .value();
  const MemoryBudget budget_{size_t{1} << 40, store_->engine()};
  Ingest ingest_{*store_, budget_, metrics_, kQueue};
};

TEST_F(IngestConcurrencyTest, EachEventIsLoggedOnceHoweverManySendIt) {
  const std::vector<Event> events = SimulatedLibrary(400, 4);
  std::atomic<size_t> applied = 0;
  {
    std::vector<std::jthread> threads(12);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (const Event& event : events) {
          const auto receipts =
              Submit({event, event}, {.waits = true}).value().receipts;
          applied += receipts[0].outcome == Outcome::kApplied ? 1 : 0;
          EXPECT_EQ(receipts[1].outcome, Outcome::kDuplicate);
          EXPECT_TRUE(store_->engine().Rank({}).ok());
        }
      });
    }
    EXPECT_TRUE(WriteBackup(store_->directory(), [](const std::string&) {
                  return absl::OkStatus();
                }).ok());
  }
  EXPECT_EQ(applied, events.size());
  EXPECT_EQ(store_->directory().log().last(), 1 + events.size());
}

TEST_F(IngestConcurrencyTest, AFullQueueRefusesAndItsRequestsShareOneSync) {
  {
    const std::jthread slow = HoldUpTheWriter();
    std::vector<std::jthread> threads(kQueue - 1);
    std::atomic<size_t> waiting = 0;
    for (size_t i = 0; i < threads.size(); ++i) {
      threads[i] = std::jthread([&, i] {
        // A caller is only asked this once it is in the queue.
        const auto cancelled = [&waiting, first = true]() mutable {
          if (std::exchange(first, false)) ++waiting;
          return false;
        };
        EXPECT_TRUE(
            Submit({Paper(std::to_string(i), 1)}, {.cancelled = cancelled})
                .ok());
      });
    }
    while (waiting < threads.size()) std::this_thread::yield();
    EXPECT_TRUE(IsBusy(Submit({Paper("refused", 1)}).status()));
    release_.Notify();
  }
  // The settings, the slow paper, and the rest.
  EXPECT_NE(metrics_.Render().find("citecast_log_sync_seconds_count 3\n"),
            std::string::npos);
}

TEST_F(IngestConcurrencyTest, ARequestCancelledInTheQueueIsDropped) {
  {
    const std::jthread slow = HoldUpTheWriter();
    EXPECT_TRUE(absl::IsCancelled(
        Submit({Paper("dropped", 1)}, {.cancelled = [] { return true; }})
            .status()));
    release_.Notify();
  }
  EXPECT_FALSE(store_->engine().GetPaper("dropped").ok());
}

TEST_F(IngestConcurrencyTest, ASpentBudgetTakesOnlyRemovalsThatMakeRoom) {
  ASSERT_TRUE(Submit({Paper("a", 0), Paper("b", 1, {"a"})}).ok());
  const MemoryBudget spent(1, store_->engine());
  Ingest ingest(*store_, spent, metrics_, kQueue);
  const auto submit = [&](const Event& event) {
    return ingest.Submit({}, [&] { return std::vector{event}; }).status();
  };
  EXPECT_TRUE(absl::IsResourceExhausted(submit(Remove("unknown"))));
  EXPECT_TRUE(absl::IsResourceExhausted(submit(Remove("a", "b"))));
  EXPECT_TRUE(submit(Remove("b", "a")).ok());
  EXPECT_TRUE(submit(Remove("a")).ok());
}

}  // namespace
}  // namespace citecast::testing
