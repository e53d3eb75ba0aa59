// As much of iconv as framework/document/file.cpp uses, done by the browser's TextDecoder. The C library's
// own has tables that would add a twentieth to the module.
#include <emscripten/em_js.h>
#include <iconv.h>

#include <cstddef>
#include <cstdint>
#include <string>

// clang-format off
EM_JS_DEPS(decoding, "$UTF8ToString");

EM_JS(bool, is_encoding, (const char* name), {
  try {
    return Boolean(new TextDecoder(UTF8ToString(name)));
  } catch {
    return false;
  }
});

// Writes UTF-8 up to the first mistake. Gives how many bytes that is, or its complement if there is a mistake.
EM_JS(int, write_decoded, (const char* name, const char* start, std::size_t size, char* out, std::size_t room), {
  const bytes = HEAPU8.slice(start, start + size);
  const encoding = bytes[0] == 0xfe && bytes[1] == 0xff ? "utf-16be" : UTF8ToString(name);
  const write = (text) => new TextEncoder().encodeInto(text, HEAPU8.subarray(out, out + room)).written;
  try {
    // Some releases of Node.js take windows-1252 for Latin-1, unless it comes as a stream.
    const decoder = new TextDecoder(encoding, {fatal: true});
    return write(decoder.decode(bytes, {stream: true}) + decoder.decode());
  } catch {
    return ~write(new TextDecoder(encoding).decode(bytes).split(String.fromCharCode(0xfffd))[0]);
  }
});
// clang-format on

/// It only ever converts to UTF-8.
iconv_t iconv_open(const char* /*to*/, const char* from) {
  return is_encoding(from) ? new std::string{from} : reinterpret_cast<iconv_t>(std::intptr_t{-1});
}

std::size_t iconv(iconv_t converter, char** in, std::size_t* unread, char** out, std::size_t* room) {
  if (in == nullptr) return 0;
  const int result = write_decoded(static_cast<std::string*>(converter)->c_str(), *in, *unread, *out, *room);
  const auto written = static_cast<std::size_t>(result < 0 ? ~result : result);
  *out += written;
  *room -= written;
  if (result < 0) return static_cast<std::size_t>(-1);
  *in += *unread;
  *unread = 0;
  return 0;
}

int iconv_close(iconv_t converter) {
  delete static_cast<std::string*>(converter);
  return 0;
}
