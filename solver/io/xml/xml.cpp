#include "solver/io/xml/xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

namespace racetrack {

XmlDocument::XmlDocument(Text text, std::string_view root_name) : text_(std::move(text)) {
    const std::string_view all = text_.all();
    if (all.size() > most_bytes) {
        text_.fail("too-large", fmt::format("the XML is larger than the limit of {} MiB; shrink it",
                                            most_bytes >> 20));
    }
    const pugi::xml_parse_result result =
        document_.load_buffer(all.data(), all.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
        text_.fail("bad-xml",
                   fmt::format("the XML is broken or cut short ({}); mend it, or export it again",
                               lower_case(result.description())),
                   place_at(result.offset));
    }
    if (children_of(document_, root_name) != std::vector{root()} ||
        !root().next_sibling().empty()) {
        fail(document_.last_child(), "bad-xml",
             fmt::format("expected one <{}> element round all the rest", root_name));
    }
}

void XmlDocument::fail(pugi::xml_node node, std::string code, std::string message) const {
    text_.fail(std::move(code), std::move(message), place_of(node));
}

SourcePlace XmlDocument::place_at(std::ptrdiff_t offset) const {
    const std::string_view filled = trim_end(text_.all());
    return text_.place_of(filled.substr(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(filled))));
}

std::vector<pugi::xml_node> children_of(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> children;
    for (const pugi::xml_node child : parent) {
        const std::string_view own = child.name();
        if (own.substr(own.find(':') + 1) == name) children.push_back(child);
    }
    return children;
}

}  // namespace racetrack
