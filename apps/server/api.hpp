#pragma once

#include <functional>
#include <string_view>

#include "apps/server/library.hpp"
#include "apps/server/limits.hpp"
#include "apps/server/reply.hpp"

namespace battlecalc::server {

/// The page and the JSON API, apart from how requests arrive. It is safe to use from many threads.
class Api {
 public:
  explicit Api(Library library, Limits limits = {});

  const Limits& limits() const { return limits_; }

  /// "GET" or "POST", or "" where there is nothing.
  static std::string_view method_of(std::string_view path);

  /// Answers a request for `path`, or says what is wrong with it. The work stops once `abandoned` is true.
  Reply answer(std::string_view path, std::string_view body,
               const std::function<bool()>& abandoned = {}) const;

 private:
  Library library_;
  Limits limits_;
};

}  // namespace battlecalc::server
