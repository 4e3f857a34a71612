// Each container against a plain one.

#include <algorithm>
#include <functional>
#include <map>
#include <random>
#include <vector>

#include "core/base/best.h"
#include "core/base/packed_map.h"
#include "core/base/parallel.h"
#include "core/base/slots.h"
#include "core/base/small_array.h"
#include "core/base/top.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

TEST(SmallArrayTest, FollowsAVector) {
  std::mt19937 random(1);
  SmallArray<uint32_t> array;
  std::vector<uint32_t> plain;
  for (uint32_t step = 0; step < 3000; ++step) {
    const auto at = static_cast<ptrdiff_t>(random() % (plain.size() + 1));
    if (step % 7 == 0) {
      const ptrdiff_t end =
          std::min<ptrdiff_t>(at + step % 9, std::ssize(plain));
      array.erase(array.begin() + at, array.begin() + end);
      plain.erase(plain.begin() + at, plain.begin() + end);
    } else if (step % 50 == 1) {
      const SmallArray<uint32_t> copy = array;
      array = {};
      ASSERT_TRUE(array.empty());
      array = copy;
    } else if (step % 50 == 2) {
      array.Reserve(at + 20);
    } else {
      array.insert(array.begin() + at, step);
      plain.insert(plain.begin() + at, step);
    }
    ASSERT_TRUE(std::ranges::equal(array, plain)) << step;
  }
}

TEST(BestTest, KeepsTheStartOfTheSortedItems) {
  std::mt19937 random(2);
  for (const size_t count : {1, 2, 7, 150, 300, 1000}) {
    Best<uint32_t, std::greater<>> best(count);
    std::vector<uint32_t> all;
    while (all.size() < 300) {
      const bool risen = best.Offer(all.emplace_back(random() % 500));
      std::ranges::sort(all, std::greater<>());
      ASSERT_TRUE(!risen || best.bar() == all.at(count - 1));
    }
    all.resize(std::min(count, all.size()));
    EXPECT_EQ(best.Take(), all);
  }
}

TEST(TopTest, KeepsTheEarliestOfEqualScores) {
  std::mt19937 random(5);
  for (const size_t count : {0, 1, 7, 400}) {
    Top<size_t> top(count);
    std::vector<double> scores;
    std::vector<size_t> all;
    for (size_t i = 0; i < 300; ++i) {
      top.Offer(scores.emplace_back(random() % 60), all.emplace_back(i));
    }
    std::ranges::stable_sort(all, std::greater<>(),
                             [&](size_t i) { return scores[i]; });
    all.resize(std::min(count, all.size()));
    EXPECT_EQ(top.Take(), all);
  }
}

TEST(ParallelCollectTest, KeepsTheOrder) {
  const auto odd = [](size_t i, std::vector<size_t>& items) {
    if (i % 2 == 1) items.push_back(i);
  };
  EXPECT_TRUE(ParallelCollect<size_t>(0, 3, odd).empty());
  EXPECT_EQ(ParallelCollect<size_t>(10, 3, odd),
            (std::vector<size_t>{1, 3, 5, 7, 9}));
}

TEST(PackedMapTest, FollowsAMapAsKeysComeAndGo) {
  std::mt19937 random(6);
  for (const uint32_t keys : {14, 25, 60, 500}) {
    PackedMap map;
    std::vector<uint32_t> values(keys, PackedMap::kNone);
    for (uint32_t step = 0; step < 3000; ++step) {
      const uint32_t key = random() % keys;
      if (values[key] != PackedMap::kNone && random() % 3 == 0) {
        map.Erase(key);
        values[key] = PackedMap::kNone;
      } else {
        map.Set(key, values[key] = step);
      }
      for (uint32_t each = 0; each < keys; ++each)
        ASSERT_EQ(map.Get(each), values[each]);
    }
  }
}

TEST(SlotsTest, NumbersKeysInOrderOfFirstMention) {
  std::mt19937 random(3);
  Slots slots;
  std::map<uint32_t, size_t> plain;
  for (int step = 0; step < 60'000; ++step) {
    // The largest key is also what an empty cell holds.
    const uint32_t key = step % 999 == 5 ? UINT32_MAX : random() % 100'000;
    const auto [known, is_new] = plain.emplace(key, plain.size());
    ASSERT_EQ(slots.Find(key), is_new ? Slots::kNone : known->second);
    ASSERT_EQ(slots.Add(key), known->second);
    ASSERT_EQ(slots.keys().at(known->second), key);
  }
  EXPECT_EQ(slots.keys().size(), plain.size());
}

}  // namespace
}  // namespace citecast
