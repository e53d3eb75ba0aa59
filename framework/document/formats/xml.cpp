#include "framework/document/formats/xml.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <exception>
#include <memory>
#include <utility>
#include <vector>

#include "framework/document/file.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

std::string without_prefix(std::string_view name) { return std::string(name.substr(name.rfind(':') + 1)); }

struct XmlTree {
  XML_Parser parser;
  std::string file;
  std::vector<Node> open{1};  ///< The first stands for the document.
  DocumentSize size{};
  std::exception_ptr failure{};

  Location here() const {
    return {file, static_cast<int>(XML_GetCurrentLineNumber(parser)),
            1 + static_cast<int>(XML_GetCurrentColumnNumber(parser))};
  }

  void start(const XML_Char* name, const XML_Char** attributes) {
    const Location where = here();
    if (open.size() > max_nesting) throw too_deep(where);
    Node element{.kind = Node::Kind::map, .where = where, .key = without_prefix(name), .key_where = where};
    size.add({.values = 1, .bytes = element.key.size()}, where);
    for (; *attributes; attributes += 2) {
      const std::string_view key = attributes[0];
      const std::string_view value = trim(attributes[1]);
      size.add({.values = 1, .bytes = key.size() + value.size()}, where);
      if (key.starts_with("xmlns") || key.starts_with("xsi:")) continue;
      element.children.push_back(scalar_node(without_prefix(key), std::string(value), where));
    }
    open.push_back(std::move(element));
  }

  void text(const XML_Char* bytes, int count) {
    size.add({.bytes = static_cast<std::size_t>(count)}, open.back().where);
    open.back().text.append(bytes, static_cast<std::size_t>(count));
  }

  void end(const XML_Char* /*name*/) {
    Node element = std::move(open.back());
    open.pop_back();
    element.text = std::string(trim(element.text));
    if (element.children.empty()) {
      element.kind = element.text.empty() ? Node::Kind::null : Node::Kind::scalar;
    } else if (!element.text.empty()) {
      element.children.push_back(scalar_node("value", std::exchange(element.text, {}), element.where));
    }
    open.back().children.push_back(std::move(element));
  }

  void skipped(const XML_Char* entity, int /*is_parameter*/) const {
    throw BadInput(
        fmt::format("the entity {} is defined outside this file, and is not read", in_quotes(entity)),
        here());
  }
};

/// Calls a member for Expat. An exception must not cross its C frames, so it is kept for later.
template <auto Member, class... Arguments>
void xml_handler(void* data, Arguments... arguments) {
  XmlTree& tree = *static_cast<XmlTree*>(data);
  if (tree.failure) return;
  try {
    (tree.*Member)(arguments...);
  } catch (...) {
    tree.failure = std::current_exception();
    XML_StopParser(tree.parser, XML_FALSE);
  }
}

std::string explain_xml_error(const XmlTree& tree, std::string_view bytes) {
  const XML_Error error = XML_GetErrorCode(tree.parser);
  const Node& inner = tree.open.back();
  if (tree.open.size() > 1 && (error == XML_ERROR_TAG_MISMATCH || error == XML_ERROR_NO_ELEMENTS)) {
    return fmt::format("the element {} of line {} is not closed", in_quotes(inner.key), inner.where.line);
  }
  if (error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INCORRECT_ENCODING) {
    return "cannot read the file in the encoding that it declares; name the true one, as in --encoding "
           "windows-1252";
  }
  if (error == XML_ERROR_INVALID_TOKEN && !is_utf8(bytes)) {
    return "not valid XML, or not UTF-8; if so, name its encoding, as in --encoding windows-1252";
  }
  if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) return "its entities expand past the limit";
  return fmt::format("not valid XML: {}", XML_ErrorString(error));
}

}  // namespace

Node parse_xml(std::string_view bytes, const std::string& file, const std::string& encoding) {
  const bool stated = fold_name(encoding) != "utf_8";
  const std::string decoded = stated ? decode(bytes, encoding, file) : "";
  if (stated) bytes = decoded;

  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(
      XML_ParserCreate(stated ? "UTF-8" : nullptr), XML_ParserFree);
  XmlTree tree{.parser = parser.get(), .file = file};
  XML_SetUserData(tree.parser, &tree);
  XML_SetElementHandler(tree.parser, xml_handler<&XmlTree::start>, xml_handler<&XmlTree::end>);
  XML_SetCharacterDataHandler(tree.parser, xml_handler<&XmlTree::text>);
  XML_SetSkippedEntityHandler(tree.parser, xml_handler<&XmlTree::skipped>);
  // With no handler, an entity that names another file would be dropped in silence.
  XML_SetExternalEntityRefHandler(tree.parser, [](auto...) -> int { return XML_STATUS_ERROR; });

  const XML_Status status = XML_Parse(tree.parser, bytes.data(), static_cast<int>(bytes.size()), XML_TRUE);
  if (tree.failure) std::rethrow_exception(tree.failure);
  if (status != XML_STATUS_OK) throw BadInput(explain_xml_error(tree, bytes), tree.here());
  return std::move(tree.open.front().children.front());
}

}  // namespace battlecalc
