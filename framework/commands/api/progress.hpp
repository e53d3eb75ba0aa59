#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace battlecalc::commands {

/// How far each request that has a ticket has come, so that another request can ask.
class ProgressBoard {
 public:
  /// Keeps a ticket on the board while it lives. An empty one is never shown.
  class Entry {
   public:
    Entry(ProgressBoard& board, std::string ticket) : board_(board), ticket_(std::move(ticket)) {}
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() {
      const std::lock_guard lock{board_.mutex_};
      board_.shares_.erase(ticket_);
    }

    void tell(double share) const {
      if (ticket_.empty()) return;
      const std::lock_guard lock{board_.mutex_};
      board_.shares_[ticket_] = share;
    }

   private:
    ProgressBoard& board_;
    std::string ticket_;
  };

  std::optional<double> share_of(const std::string& ticket) {
    const std::lock_guard lock{mutex_};
    const auto found = shares_.find(ticket);
    return found != shares_.end() ? std::optional{found->second} : std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, double> shares_;
};

}  // namespace battlecalc::commands
