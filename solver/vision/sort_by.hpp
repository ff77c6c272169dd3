// g++ 12's std::stable_sort calls a function that clang reports as deprecated.
#pragma once

#include <functional>
#include <list>
#include <vector>

namespace racetrack::picture {

/// Items with equal keys keep their order.
template <class Item, class Key, class Order = std::less<>>
void sort_by(std::vector<Item>& items, const Key& key, Order order = {}) {
    std::list<Item> list(std::make_move_iterator(items.begin()),
                         std::make_move_iterator(items.end()));
    list.sort([&](const Item& a, const Item& b) {
        return order(std::invoke(key, a), std::invoke(key, b));
    });
    items.assign(std::make_move_iterator(list.begin()), std::make_move_iterator(list.end()));
}

}  // namespace racetrack::picture
