# shellcheck shell=bash disable=SC2034
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"
install_missing "${packaging_packages[@]}"

copy_consumer() {
  cp -r "$root/tests/package/consumer" "$1"
  cp "$root/tests/frozen/0.1/library.cpp" "$1"
}

# start_server PROGRAM: serves on a free port of this machine, and sets `address`.
start_server() {
  : >server.log
  "$@" serve --port 0 >server.log 2>&1 &
  server=$!
  until address=$(grep -om1 'http://[^ ]*' server.log); do
    kill -0 "$server" || die "the server did not start: $(<server.log)"
    sleep 0.1
  done
}

stop_server() {
  [[ -z ${server:-} ]] || kill "$server"
  server=
}
