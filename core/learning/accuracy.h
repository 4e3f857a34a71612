#ifndef CITECAST_CORE_LEARNING_ACCURACY_H_
#define CITECAST_CORE_LEARNING_ACCURACY_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace citecast {

inline constexpr std::array<int, 5> kRecallCutoffs = {10, 20, 100, 250, 1000};

// Means over the citations scored; all 0 while there are none.
class Accuracy {
 public:
  // `rank` counts from 1, and tied papers share their middle rank.
  void Add(double log_probability, double rank, size_t risk_set_size) {
    ++citations_;
    log_likelihood_ += log_probability;
    normalized_rank_ += rank / static_cast<double>(risk_set_size);
    for (size_t i = 0; i < kRecallCutoffs.size(); ++i) {
      if (rank <= kRecallCutoffs[i]) ++hits_[i];
    }
  }

  Accuracy& operator+=(const Accuracy& other) {
    citations_ += other.citations_;
    log_likelihood_ += other.log_likelihood_;
    normalized_rank_ += other.normalized_rank_;
    for (size_t i = 0; i < hits_.size(); ++i) hits_[i] += other.hits_[i];
    return *this;
  }

  uint64_t citations() const { return citations_; }
  double log_likelihood() const { return Mean(log_likelihood_); }
  double normalized_rank() const { return Mean(normalized_rank_); }
  // The share ranked kRecallCutoffs[i] or better.
  double recall(size_t i) const { return Mean(hits_[i]); }

  // `cutoff` is one of them.
  double RecallAt(int cutoff) const {
    return recall(
        std::find(kRecallCutoffs.begin(), kRecallCutoffs.end(), cutoff) -
        kRecallCutoffs.begin());
  }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(citations_, log_likelihood_, normalized_rank_, hits_);
  }

 private:
  double Mean(double sum) const {
    return citations_ == 0 ? 0 : sum / static_cast<double>(citations_);
  }

  uint64_t citations_ = 0;
  double log_likelihood_ = 0;
  double normalized_rank_ = 0;
  std::array<double, kRecallCutoffs.size()> hits_ = {};
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_ACCURACY_H_
