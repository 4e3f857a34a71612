#ifndef CITECAST_SERVER_REPLICA_FOLLOWER_H_
#define CITECAST_SERVER_REPLICA_FOLLOWER_H_

#include <stop_token>
#include <thread>

#include "absl/time/time.h"
#include "server/storage/shared_log.h"
#include "server/storage/store.h"

namespace citecast {

// Keeps a replica's store up with the shared log for as long as it lives.
// Borrows its arguments.
class Follower {
 public:
  Follower(Store& store, SharedLog& shared)
      : thread_([&store, &shared](const std::stop_token& stop) {
          // News can be lost, so it also looks unprompted.
          constexpr absl::Duration kLookEvery = absl::Milliseconds(250);
          while (!stop.stop_requested()) {
            // The store's health shows a failure.
            if (!store.Follow().value_or(false)) shared.AwaitNews(kLookEvery);
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_REPLICA_FOLLOWER_H_
