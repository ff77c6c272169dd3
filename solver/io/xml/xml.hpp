// An XML document whose nodes remember their places, for findings. This folder needs pugixml, so it
// is part of the program and not of the installed library.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "solver/io/text.hpp"

namespace racetrack {

class XmlDocument {
public:
    /// The tree takes up to 25 times as much.
    static constexpr std::size_t most_bytes = std::size_t{16} << 20;

    /// Throws `InputError` for broken syntax, a root of another name, or a text past the limit.
    /// Entities that the text declares are not expanded, and no other file is opened.
    XmlDocument(Text text, std::string_view root_name);

    pugi::xml_node root() const { return document_.document_element(); }

    /// Of an element's name, or a text's first character. It counts the lines up to there.
    SourcePlace place_of(pugi::xml_node node) const { return place_at(node.offset_debug()); }
    /// Throws an `InputError` about this node.
    [[noreturn]] void fail(pugi::xml_node node, std::string code, std::string message) const;

private:
    SourcePlace place_at(std::ptrdiff_t offset) const;

    Text text_;
    pugi::xml_document document_;
};

/// The elements in `parent` of this name, whatever their namespace's prefix.
std::vector<pugi::xml_node> children_of(pugi::xml_node parent, std::string_view name);

}  // namespace racetrack
