#include <csignal>

#include "tests/server/served.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::server {
namespace {

/// A real nginx on loopback, in front of `served`. scripts/test puts it in build-nginx/ if there is none.
class Nginx {
 public:
  Nginx(const Served& served, const std::string& settings) {
    shell_.write("nginx.conf", fmt::format(R"(
      daemon off; master_process off; pid nginx.pid; events {{}}
      http {{
        access_log off;
        client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; scgi_temp_path t; uwsgi_temp_path t;
        server {{ listen 127.0.0.1:{}; location / {{ proxy_pass http://127.0.0.1:{}; {} }} }}
      }})",
                                           port_, served.port(), settings));
    const shell::Ran ran =
        shell_.run(fmt::format(R"(
      PATH=$PATH:/usr/sbin:'{}'
      timeout 120 nginx -p "$PWD" -c nginx.conf -e stderr & echo $!
      until [[ -s nginx.pid ]]; do kill -0 $! || exit; sleep 0.02; done)",
                               std::filesystem::absolute("build-nginx/usr/sbin").string()));
    if (ran.status != 0) throw std::runtime_error("nginx did not start: " + ran.err);
    process_ = std::stoi(ran.out);
  }
  ~Nginx() { kill(process_, SIGTERM); }

  /// What a browser sends to calc.example:8080 for a page from `origin`.
  std::string post_from(const std::string& origin) const {
    const std::string body = commands::duel_with();
    return Client{port_, fmt::format("POST /api/run HTTP/1.1\r\nHost: calc.example:8080\r\nOrigin: {}\r\n"
                                     "Connection: close\r\nContent-Length: {}\r\n\r\n{}",
                                     origin, body.size(), body)}
        .reply();
  }

 private:
  shell::Shell shell_;
  int port_ = Served{}.port();  // Free again by now.
  pid_t process_;
};

TEST(BehindNginx, TheAllowedNamesPageIsAnsweredAndNoOther) {
  const Served served{{}, {"calc.example"}};
  for (const char* settings :
       {"", "proxy_set_header Host $host;", "proxy_set_header Host $http_host; proxy_http_version 1.1;"}) {
    const Nginx nginx{served, settings};
    EXPECT_THAT(nginx.post_from("http://calc.example:8080"), is_the_duel()) << settings;
    EXPECT_THAT(nginx.post_from("http://other.example:8080"), is_refusal(403, "other.example")) << settings;
  }
}

TEST(BehindNginx, ANameThatWasNotAllowedIsToldHowToBe) {
  const Served served;
  EXPECT_THAT(Nginx(served, "").post_from("http://calc.example:8080"), is_refusal(403, "--allow-host"));
}

}  // namespace
}  // namespace battlecalc::server
