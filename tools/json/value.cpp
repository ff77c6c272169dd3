#include "tools/json/value.hpp"

#include <nlohmann/json.hpp>

namespace racetrack::json {

using Node = nlohmann::ordered_json;

namespace {

/// The members lie in a vector with constant keys, which would copy each value, whole, to grow.
void set_member(Node& object, const std::string& key, Node value) {
    auto& members = object.get_ref<Node::object_t&>();
    if (members.size() == members.capacity()) {
        Node::object_t larger;
        larger.reserve(members.size() + 4);
        for (auto& [name, node] : members) larger.emplace_back(name, std::move(node));
        members.swap(larger);
    }
    members[key] = std::move(value);
}

}  // namespace

struct Value::Tree {
    explicit Tree(Node node) : root(std::move(node)) {}
    Node root;
};

Value::Value() : tree_(std::make_unique<Tree>(nullptr)) {}
Value::Value(bool truth) : tree_(std::make_unique<Tree>(truth)) {}
Value::Value(std::int64_t number) : tree_(std::make_unique<Tree>(number)) {}
Value::Value(std::uint64_t number) : tree_(std::make_unique<Tree>(number)) {}
Value::Value(double number) : tree_(std::make_unique<Tree>(number)) {}
Value::Value(std::string_view text) : tree_(std::make_unique<Tree>(std::string(text))) {}
Value::Value(const Value& other) : tree_(std::make_unique<Tree>(*other.tree_)) {}
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

Value& Value::operator=(Value other) noexcept {
    tree_.swap(other.tree_);
    return *this;
}

Value Value::object(std::initializer_list<std::pair<std::string_view, Value>> members) {
    Value whole;
    whole.tree_->root = Node::object();
    for (const auto& [key, value] : members) whole.set(key, value);
    return whole;
}

Value Value::array() {
    Value list;
    list.tree_->root = Node::array();
    return list;
}

Value& Value::set(std::string_view key, Value value) {
    set_member(tree_->root, std::string(key), std::move(value.tree_->root));
    return *this;
}

Value& Value::merge(Value other) {
    for (auto& [key, node] : other.tree_->root.get_ref<Node::object_t&>()) {
        set_member(tree_->root, key, std::move(node));
    }
    return *this;
}

Value& Value::push(Value item) {
    tree_->root.push_back(std::move(item.tree_->root));
    return *this;
}

std::string Value::dump() const {
    // All ASCII, so that no name can steer a terminal.
    return tree_->root.dump(-1, ' ', true, Node::error_handler_t::replace);
}

}  // namespace racetrack::json
