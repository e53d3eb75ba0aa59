#include "framework/document/formats/xml.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <map>
#include <memory>
#include <new>
#include <set>

#include "framework/document/file.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// Takes Expat's calls, holds a file to the limits, and passes its events on.
struct XmlReader {
  XML_Parser parser;
  const XmlEvents& events;
  XmlTag tag;
  std::vector<std::pair<std::string, int>> open{};  ///< Each element's name and line.
  std::string foreign_encoding{};                   ///< What the file declares, if Expat does not know it.
  std::exception_ptr failure{};

  bool has_doctype = false;
  std::string* raw_tag = nullptr;
  std::map<std::string, std::string, std::less<>> unchecked_entities{};
  std::set<std::string, std::less<>> sound_entities{"amp", "lt", "gt", "quot", "apos"};

  const Location& here() {
    tag.where.line = static_cast<int>(XML_GetCurrentLineNumber(parser));
    tag.where.column = 1 + static_cast<int>(XML_GetCurrentColumnNumber(parser));
    return tag.where;
  }

  void start(const XML_Char* name, const XML_Char** attributes) {
    here();
    if (open.size() >= max_nesting) throw too_deep(tag.where);
    if (has_doctype && *attributes) check_entities_in_tag();
    tag.name = without_prefix(name);
    tag.attributes.clear();
    for (; *attributes; attributes += 2) {
      const std::string_view key = attributes[0];
      if (!key.starts_with("xmlns") && !key.starts_with("xsi:"))
        tag.attributes.emplace_back(without_prefix(key), attributes[1]);
    }
    open.emplace_back(tag.name, tag.where.line);
    events.open(tag);
  }

  void text(const XML_Char* bytes, int count) const { events.text({bytes, static_cast<std::size_t>(count)}); }

  void end(const XML_Char* /*name*/) {
    events.close(open.back().first);
    open.pop_back();
  }

  void doctype(const XML_Char* /*name*/, const XML_Char* /*system*/, const XML_Char* /*id*/, int /*inner*/) {
    has_doctype = true;
  }

  void declared(const XML_Char* entity, int is_parameter, const XML_Char* value, int size,
                const XML_Char* /*base*/, const XML_Char* /*system*/, const XML_Char* /*id*/,
                const XML_Char* /*notation*/) {
    if (is_parameter == 0 && value)
      unchecked_entities.emplace(entity, std::string(value, static_cast<std::size_t>(size)));
  }

  void skipped(const XML_Char* entity, int /*is_parameter*/) { throw undeclared(entity); }

  void raw(const XML_Char* bytes, int count) const {
    if (raw_tag) raw_tag->append(bytes, static_cast<std::size_t>(count));
  }

  BadInput undeclared(std::string_view entity) {
    return BadInput(fmt::format("the entity {} is not declared in this file, and no other is read; write the "
                                "character itself",
                                in_quotes(fmt::format("&{};", entity))),
                    here());
  }

  /// Where a DTD in another file might declare an entity, Expat drops it from an attribute and says nothing.
  void check_entities_in_tag() {
    std::vector<std::string> texts(1);
    raw_tag = &texts.front();
    XML_DefaultCurrent(parser);
    raw_tag = nullptr;
    while (!texts.empty()) {
      const std::string written = std::move(texts.back());
      texts.pop_back();
      for (std::size_t at = 0; (at = written.find('&', at)) != std::string::npos;) {
        ++at;
        const std::string entity = written.substr(at, written.find(';', at) - at);
        if (entity.starts_with('#') || !sound_entities.insert(entity).second) continue;
        const auto declaration = unchecked_entities.find(entity);
        if (declaration == unchecked_entities.end()) throw undeclared(entity);
        texts.push_back(std::move(declaration->second));
      }
    }
  }

  std::string explain_error(std::string_view bytes) const {
    const XML_Error error = XML_GetErrorCode(parser);
    if (!open.empty() && (error == XML_ERROR_TAG_MISMATCH || error == XML_ERROR_NO_ELEMENTS)) {
      return fmt::format("the element {} of line {} is not closed", in_quotes(open.back().first),
                         open.back().second);
    }
    if (error == XML_ERROR_NO_ELEMENTS) return "this file holds no XML element";
    if (error == XML_ERROR_INCORRECT_ENCODING)
      return "the file is not in the encoding that it declares; name the true one, as in --encoding UTF-8";
    if (error == XML_ERROR_INVALID_TOKEN && !is_utf8(bytes))
      return "not valid XML, or not UTF-8; if so, name its encoding, as in --encoding windows-1252";
    if (error == XML_ERROR_INVALID_TOKEN)
      return "not valid XML here; put an attribute's value in quotes, and write & as &amp; and < as &lt;";
    if (error == XML_ERROR_UNDEFINED_ENTITY)
      return "an entity here is not declared; write the character itself, and & as &amp;";
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) return "its entities expand past the limit";
    return fmt::format("not valid XML: {}", XML_ErrorString(error));
  }
};

/// Calls a member for Expat. An exception must not cross its C frames, so it is kept for later.
template <auto Member, class... Arguments>
void xml_handler(void* data, Arguments... arguments) {
  XmlReader& reader = *static_cast<XmlReader*>(data);
  if (reader.failure) return;
  try {
    (reader.*Member)(arguments...);
  } catch (...) {
    reader.failure = std::current_exception();
    XML_StopParser(reader.parser, XML_FALSE);
  }
}

/// Gives "", or else reads nothing and gives the declared encoding, which Expat does not know.
std::string run_expat(std::string_view bytes, const char* encoding, const std::string& file,
                      const XmlEvents& events) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> owner(XML_ParserCreate(encoding),
                                                                      XML_ParserFree);
  XML_Parser parser = owner.get();
  if (!parser) throw std::bad_alloc();
  XmlReader reader{.parser = parser, .events = events, .tag = {.where = {file}}};
  XML_SetUserData(parser, &reader);
  XML_SetElementHandler(parser, xml_handler<&XmlReader::start>, xml_handler<&XmlReader::end>);
  XML_SetCharacterDataHandler(parser, xml_handler<&XmlReader::text>);
  XML_SetStartDoctypeDeclHandler(parser, xml_handler<&XmlReader::doctype>);
  XML_SetEntityDeclHandler(parser, xml_handler<&XmlReader::declared>);
  XML_SetSkippedEntityHandler(parser, xml_handler<&XmlReader::skipped>);
  XML_SetDefaultHandlerExpand(parser, xml_handler<&XmlReader::raw>);
  // With no handler, an entity that names another file would be dropped in silence.
  XML_SetExternalEntityRefHandler(parser, [](auto...) -> int { return XML_STATUS_ERROR; });
  const auto note_encoding = [](void* kept, const XML_Char* name, XML_Encoding* /*table*/) -> int {
    *static_cast<std::string*>(kept) = name;
    return XML_STATUS_ERROR;
  };
  XML_SetUnknownEncodingHandler(parser, note_encoding, &reader.foreign_encoding);

  const XML_Status status = XML_Parse(parser, bytes.data(), static_cast<int>(bytes.size()), XML_TRUE);
  if (reader.failure) std::rethrow_exception(reader.failure);
  if (status != XML_STATUS_OK && reader.foreign_encoding.empty())
    throw BadInput(reader.explain_error(bytes), reader.here());
  return reader.foreign_encoding;
}

struct XmlTree {
  std::vector<Node> open{1};  ///< The first stands for the document.
  DocumentSize size{};

  void start(const XmlTag& tag) {
    size.add({.values = 1, .bytes = tag.name.size()}, tag.where);
    Node& element =
        open.emplace_back(Node{.kind = Node::Kind::map, .where = tag.where, .key = std::string(tag.name)});
    element.children.reserve(tag.attributes.size());
    for (const auto& [key, value] : tag.attributes) {
      size.add({.values = 1, .bytes = key.size() + value.size()}, tag.where);
      add_scalar(element, key, trim(value));
    }
  }

  void text(std::string_view piece) {
    size.add({.bytes = piece.size()}, open.back().where);
    if (!open.back().text.empty() || !trim(piece).empty()) open.back().text += piece;
  }

  void end() {
    Node element = std::move(open.back());
    open.pop_back();
    element.text = std::string(trim(element.text));
    if (element.children.empty()) {
      element.kind = element.text.empty() ? Node::Kind::null : Node::Kind::scalar;
    } else if (!element.text.empty()) {
      add_scalar(element, "value", std::exchange(element.text, {}));
    }
    open.back().children.push_back(std::move(element));
  }

  static void add_scalar(Node& element, std::string_view key, std::string_view text) {
    element.children.push_back({.kind = Node::Kind::scalar,
                                .text = std::string(text),
                                .where = element.where,
                                .key = std::string(key)});
  }
};

}  // namespace

std::string_view XmlTag::attribute(std::string_view key) const {
  for (const auto& [each, value] : attributes) {
    if (each == key) return value;
  }
  return {};
}

void read_xml(std::string_view bytes, const std::string& file, const XmlEvents& events,
              const std::string& encoding) {
  const std::string to_decode = encoding.empty() ? run_expat(bytes, nullptr, file, events) : encoding;
  if (!to_decode.empty()) run_expat(decode(bytes, to_decode, file), "UTF-8", file, events);
}

Node parse_xml(std::string_view bytes, const std::string& file, const std::string& encoding) {
  // Counting is far cheaper than building, so a file that may be past the limit is counted first.
  if (std::cmp_greater(std::ranges::count(bytes, '<') + std::ranges::count(bytes, '='), max_values)) {
    DocumentSize size;
    const auto count = [&](const XmlTag& tag) { size.add({.values = 1 + tag.attributes.size()}, tag.where); };
    read_xml(bytes, file, {.open = count}, encoding);
  }
  XmlTree tree;
  read_xml(bytes, file,
           {.open = [&](const XmlTag& tag) { tree.start(tag); },
            .text = [&](std::string_view piece) { tree.text(piece); },
            .close = [&](std::string_view /*name*/) { tree.end(); }},
           encoding);
  return std::move(tree.open.front().children.front());
}

}  // namespace battlecalc
