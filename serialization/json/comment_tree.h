#pragma once

#include <framewalk/comments.h>

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace fw {

struct JsonComment {
    std::string text; ///< With its slashes and stars.
    // The line breaks around it: 0, 1, or 2 for a blank line.
    int breaksBefore = 0;
    int breaksAfter = 0;

    [[nodiscard]] bool endsLine() const { return text.starts_with("//"); }
};

using CommentList = std::vector<JsonComment>;

/// An element's index, or a member's key.
using ItemKey = std::variant<std::size_t, std::string>;

/// The comments at one JSON value, and those in it:
///
///     /* before */ "key": /* between */ [ /* opening */
///       items
///       /* closing */
///     ], /* after */
struct Comments::Tree {
    CommentList before;
    CommentList between;
    CommentList opening;
    std::map<ItemKey, Comments> items;
    CommentList closing;
    CommentList after;

    std::string text;                   ///< For a string in an array: its value, which identifies it after sorting.
    std::vector<std::string> followers; ///< For comments that stand alone among objects: the ids after them.
    bool hasOwnLines = false;           ///< It is written an item a line, whatever the layout around it.

    [[nodiscard]] bool hasInner() const { return !opening.empty() || !items.empty() || !closing.empty(); }
    [[nodiscard]] bool empty() const { return before.empty() && between.empty() && after.empty() && !hasInner(); }
    /// Whether the comments in it keep it from being written on one line.
    [[nodiscard]] bool needsLines() const;

    [[nodiscard]] Comments take(const ItemKey& key);
    void put(const ItemKey& key, Comments item);
    /// Removes and returns the comments inside the brackets. `before`, `between` and `after` stay.
    [[nodiscard]] Tree takeInner();
    void setInner(Tree other);
};

using CommentTree = Comments::Tree;

/// A copy to change; an empty one if there are no comments.
[[nodiscard]] CommentTree treeOf(const Comments& comments);
[[nodiscard]] Comments commentsFrom(CommentTree tree);
[[nodiscard]] Comments commentsAt(const Comments& container, const ItemKey& key);

template <class Change>
void changeCommentsAt(Comments& container, const ItemKey& key, const Change& change) {
    CommentTree tree = treeOf(container);
    CommentTree item = treeOf(tree.take(key));
    change(item);
    tree.put(key, commentsFrom(std::move(item)));
    container = commentsFrom(std::move(tree));
}

void appendComments(CommentList& list, const CommentList& more);
/// Appends all comments of the tree, one a line. For a value that is no longer written, so that they are not lost.
void appendFlattened(CommentList& list, const CommentTree& tree);

} // namespace fw
