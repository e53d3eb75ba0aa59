#include "apps/server/exchange.hpp"

#include <array>
#include <atomic>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <memory>
#include <utility>

#include "apps/server/messages.hpp"
#include "apps/web/embed/page.hpp"

namespace battlecalc::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;
using boost::system::error_code;
using commands::Reply;

Reply busy_reply() { return commands::error_reply(503, "the server has too many requests; try again soon"); }

/// It lives as long as some event or worker is due to call it. Only `answer` runs on another thread.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Socket socket, const Service& service)
      : socket_(std::move(socket)), service_(service), unread_(service.limits.header_bytes) {
    parser_.header_limit(static_cast<std::uint32_t>(service.limits.header_bytes));
    parser_.body_limit(std::uint64_t{service.limits.body_bytes});
    error_code ignored;
    socket_.set_option(asio::ip::tcp::no_delay{true}, ignored);
    socket_.non_blocking(true, ignored);
  }

  void begin() {
    wait_for_client(0);
    after(service_.limits.time, &Exchange::on_late_request);
    http::async_read_header(socket_, unread_, parser_, Next{shared_from_this(), &Exchange::on_head});
  }

 private:
  enum class Stage { reading, working, writing, lingering, closed };

  /// The one type of handler, so that each of the libraries' operations is compiled once.
  struct Next {
    std::shared_ptr<Exchange> exchange;
    void (Exchange::*step)(error_code);

    void operator()(error_code error, std::size_t /*bytes*/ = 0) const {
      if (exchange->stage_ != Stage::closed) (*exchange.*step)(error);
    }
  };

  void on_head(error_code error) {
    is_head_ = parser_.get().method() == http::verb::head;
    if (!error) asked_ = read_head(parser_.get(), parser_.chunked(), service_.address);
    if (error || stage_ != Stage::reading || asked_.refusal || !asked_.has_body) {
      on_request(error);
      return;
    }
    parser_.get().clear();  // Many short headers take far more memory than they took bytes.
    const auto size = static_cast<std::size_t>(parser_.content_length().value_or(service_.limits.body_bytes));
    wait_for_client(size);
    parser_.get().body().reserve(size);
    unread_.reserve(service_.limits.header_bytes);  // Beast reads only as much at once as there is room for.
    if (asked_.awaits_continue) send_now("HTTP/1.1 100 Continue\r\n\r\n");
    http::async_read(socket_, unread_, parser_, Next{shared_from_this(), &Exchange::on_request});
  }

  void on_request(error_code error) {
    parser_.get().clear();
    discard_input({});
    if (stage_ != Stage::reading) return;
    if (error)
      send(unreadable(error, service_.limits));
    else if (asked_.refusal)
      send(*asked_.refusal);
    else if (asked_.route.empty())
      send({.content_type = "text/html; charset=utf-8", .body = std::string{web_page()}});
    else
      hand_to_workers();
  }

  void on_late_request(error_code /*error*/) {
    send(commands::error_reply(408, "the request took too long to arrive"));
  }

  void hand_to_workers() {
    stage_ = Stage::working;
    service_.slow_clients.forget(this);
    timer_.cancel();
    const auto self = shared_from_this();
    const auto deliver = [self, events = socket_.get_executor()](Reply reply) {
      asio::post(events, [self, reply = std::move(reply)]() mutable { self->send(std::move(reply)); });
    };
    if (!service_.workers.take(
            {[self](const auto& should_stop) { return self->answer(should_stop); }, deliver}))
      send(busy_reply());
  }

  Reply answer(const Workers::ShouldStop& should_stop) const {
    if (has_left_) return {};
    return service_.api.answer(asked_.route, parser_.get().body(),
                               {.has_left = [&] { return has_left_ || should_stop(); }});
  }

  /// Reading on shows when the client hangs up. And to close with bytes unread would reset the connection, so
  /// that the client might never see its refusal.
  void discard_input(error_code error) {
    if (!error) {
      socket_.async_read_some(asio::buffer(discarded_), Next{shared_from_this(), &Exchange::discard_input});
      return;
    }
    input_ended_ = true;
    if (error != asio::error::eof || stage_ == Stage::lingering) {
      close();
    } else if (stage_ == Stage::working) {
      socket_.async_wait(Socket::wait_error, Next{shared_from_this(), &Exchange::close});
      probe({});
    }
  }

  /// A client that has closed only its sending half looks like one that has left, until it is sent something,
  /// which the second refuses. So this sends early, a byte each second, the words that start every reply.
  void probe(error_code /*error*/) {
    constexpr std::string_view start = "HTTP/1.1 ";
    if (sent_early_ == start.size()) return;
    after(1s, &Exchange::probe);
    if (!send_now(start.substr(sent_early_++, 1))) close();
  }

  /// For a few bytes at the start, which there is always room for.
  bool send_now(std::string_view bytes) {
    error_code error;
    asio::write(socket_, asio::buffer(bytes.data(), bytes.size()), error);
    return !error;
  }

  void send(Reply reply) {
    if (stage_ == Stage::closed) return;
    stage_ = Stage::writing;
    reply_head_ = head_of(reply, asked_).substr(sent_early_);
    if (!is_head_) reply_body_ = std::move(reply.body);
    wait_for_client(parser_.get().body().capacity() + reply_body_.capacity());
    after(service_.limits.time, &Exchange::close);
    asio::async_write(socket_, std::array{asio::buffer(reply_head_), asio::buffer(reply_body_)},
                      Next{shared_from_this(), &Exchange::on_sent});
  }

  void on_sent(error_code error) {
    stage_ = Stage::lingering;
    if (!error) socket_.shutdown(Socket::shutdown_send, error);
    if (error || input_ended_)
      close();
    else
      after(2s, &Exchange::close);
  }

  void close(error_code error = {}) {
    stage_ = Stage::closed;
    has_left_ = true;
    service_.slow_clients.forget(this);
    timer_.cancel();
    socket_.close(error);
  }

  void wait_for_client(std::size_t bytes) {
    service_.slow_clients.wait_for(this, bytes, [this] {
      if (stage_ == Stage::reading)
        send_now(head_of(busy_reply(), asked_) + (is_head_ ? "" : busy_reply().body));
      close();
    });
  }

  /// Takes the step if this stage lasts so long. A stage's time is for all of it, however the bytes are
  /// spread.
  void after(std::chrono::milliseconds time, void (Exchange::*step)(error_code)) {
    timer_.expires_after(time);
    timer_.async_wait([next = Next{shared_from_this(), step}, stage = stage_](error_code cancelled) {
      if (!cancelled && next.exchange->stage_ == stage) next({});
    });
  }

  Socket socket_;
  Timer timer_{socket_.get_executor()};
  const Service& service_;
  Stage stage_ = Stage::reading;

  boost::beast::flat_buffer unread_;
  http::request_parser<http::string_body> parser_;
  Asked asked_;
  bool is_head_ = false;
  std::array<char, 8192> discarded_;
  bool input_ended_ = false;
  std::atomic<bool> has_left_ = false;

  std::size_t sent_early_ = 0;
  std::string reply_head_;
  std::string reply_body_;
};

}  // namespace

void begin_exchange(Socket socket, const Service& service) {
  std::make_shared<Exchange>(std::move(socket), service)->begin();
}

}  // namespace battlecalc::server
