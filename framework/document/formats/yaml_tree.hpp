#pragma once

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/limits.hpp"
#include "framework/document/node.hpp"

namespace battlecalc {

/// Stands for `?` in the text that yaml-cpp is given. It is no byte of UTF-8.
inline constexpr char hidden_question_mark = '\xf8';

/// Builds a Node from yaml-cpp's events. Its own tree would keep the first of two keys, leave `<<`
/// unmerged, drop a second document and follow aliases without bound.
class YamlTree : public YAML::EventHandler {
 public:
  YamlTree(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  Node take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override;
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override;
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override;
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override;
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override;
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override;
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    bool in_brackets;
    std::optional<Node> key{};  ///< Waits for its value.
    std::size_t key_offset = 0;
  };

  Location place(const YAML::Mark& mark);
  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style);
  void close();
  void add(Node node, YAML::anchor_t anchor);
  void count_copy(const Node& node, std::size_t depth, const Location& where);
  void check_bare_key(const Open& map) const;

  std::string_view text_;
  std::string file_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  DocumentSize size_{.most_values = max_yaml_values};
  std::optional<YAML::Mark> document_start_;
  std::size_t offset_ = 0;  ///< Of the last place given, which the next is counted from.
  int line_ = -1;
  int column_ = 0;
};

}  // namespace battlecalc
