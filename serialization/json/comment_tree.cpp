#include "serialization/json/comment_tree.h"

#include <algorithm>

namespace fw {
namespace {

bool holdsLineBreak(const CommentList& list) {
    return std::ranges::any_of(
        list, [](const JsonComment& it) { return it.endsLine() || it.text.find('\n') != std::string::npos; });
}

void appendOnOwnLines(CommentList& list, const CommentList& more) {
    for (const JsonComment& comment : more) {
        list.push_back({comment.text, std::max(comment.breaksBefore, 1), std::max(comment.breaksAfter, 1)});
    }
}

} // namespace

bool CommentTree::needsLines() const {
    return holdsLineBreak(opening) || holdsLineBreak(closing) || std::ranges::any_of(items, [](const auto& entry) {
               const Tree& item = *entry.second.tree.get();
               return holdsLineBreak(item.before) || holdsLineBreak(item.between) || holdsLineBreak(item.after) ||
                      (!item.hasOwnLines && item.needsLines());
           });
}

Comments CommentTree::take(const ItemKey& key) {
    auto entry = items.extract(key);
    return entry ? std::move(entry.mapped()) : Comments{};
}

void CommentTree::put(const ItemKey& key, Comments item) {
    if (item.tree) {
        items.insert_or_assign(key, std::move(item));
    } else {
        items.erase(key);
    }
}

CommentTree CommentTree::takeInner() {
    Tree inner;
    inner.opening = std::exchange(opening, {});
    inner.items = std::exchange(items, {});
    inner.closing = std::exchange(closing, {});
    return inner;
}

void CommentTree::setInner(Tree other) {
    opening = std::move(other.opening);
    items = std::move(other.items);
    closing = std::move(other.closing);
}

CommentTree treeOf(const Comments& comments) {
    return comments.tree ? *comments.tree.get() : CommentTree();
}

Comments commentsFrom(CommentTree tree) {
    if (tree.empty()) {
        return {};
    }
    return {std::make_shared<const CommentTree>(std::move(tree))};
}

Comments commentsAt(const Comments& container, const ItemKey& key) {
    if (!container.tree) {
        return {};
    }
    const auto found = container.tree->items.find(key);
    return found != container.tree->items.end() ? found->second : Comments{};
}

void appendComments(CommentList& list, const CommentList& more) {
    list.insert(list.end(), more.begin(), more.end());
}

void appendFlattened(CommentList& list, const CommentTree& tree) {
    appendOnOwnLines(list, tree.before);
    appendOnOwnLines(list, tree.between);
    appendOnOwnLines(list, tree.opening);
    for (const auto& [key, item] : tree.items) {
        appendFlattened(list, *item.tree.get());
    }
    appendOnOwnLines(list, tree.closing);
    appendOnOwnLines(list, tree.after);
}

} // namespace fw
