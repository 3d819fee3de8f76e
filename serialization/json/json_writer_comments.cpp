// Where `JsonWriter` puts comments. Each goes where `readComments` will give it to the same value, or at least
// to a place that is written the same, so that a second save gives the same bytes.

#include "serialization/json/json_writer.h"

#include <algorithm>

namespace fw {

JsonWriter::JsonWriter(std::string& out, Comments comments)
    : out_(out), rootComments_(std::move(comments)), valueComments_(rootComments_.tree.get()) {
    if (valueComments_ != nullptr) {
        const std::size_t start = out_.size();
        separate(writeAsPlaced(valueComments_->before, 0));
        out_.erase(start, out_.find_first_not_of(" \n", start) - start);
    }
}

void JsonWriter::beginComments(const CommentTree& comments) {
    Level& level = levels_.back();
    level.commented = true;
    if (level.layout == Layout::OneLine && comments.needsLines()) {
        level.layout = Layout::ItemPerLine;
    }
    commented_.push_back({&comments, comments.items});
    writeInLine(comments.opening, level.layout == Layout::ItemPerLine);
}

void JsonWriter::beginCommentedItem(const ItemKey& key) {
    Level& level = levels_.back();
    CommentedLevel& container = commented_.back();
    if (level.items++ > 0) {
        endCommentedItem(",");
    }
    const auto found = container.waiting.extract(key);
    container.item = valueComments_ = found ? found.mapped().tree.get() : nullptr;

    const CommentList none;
    const CommentList& before = found ? valueComments_->before : none;
    if (level.layout == Layout::ItemPerLine) {
        separate(writeAsPlaced(before, 1));
    } else {
        const bool follows = level.items > 1 || !container.own->opening.empty();
        writeInLine(before, follows);
        out_ += follows || !before.empty() ? " " : "";
    }
}

void JsonWriter::endCommentedItem(std::string_view comma) {
    // On one line, a comment after the comma would stand at the next item.
    const bool commaFirst = levels_.back().layout == Layout::ItemPerLine;
    out_ += commaFirst ? comma : "";
    if (const CommentTree* item = commented_.back().item) {
        writeInLine(item->after, true);
    }
    out_ += commaFirst ? "" : comma;
}

void JsonWriter::endComments() {
    const Level& level = levels_.back();
    const CommentedLevel& container = commented_.back();
    endCommentedItem("");
    CommentList last;
    for (const auto& [key, item] : container.waiting) {
        appendFlattened(last, *item.tree.get());
    }
    appendComments(last, container.own->closing);
    if (level.layout == Layout::ItemPerLine) {
        writeAsPlaced(last, 1);
    } else {
        writeInLine(last, level.items > 0 || !container.own->opening.empty());
    }
    commented_.pop_back();
}

void JsonWriter::writeAheadOfValue(const CommentList& comments) {
    const bool followsKey = !levels_.empty() && levels_.back().closer == '}';
    for (const JsonComment& comment : comments) {
        out_ += comment.text;
        separate(comment.endsLine() ? 1 : 0);
        out_ += comment.endsLine() && followsKey ? "  " : "";
    }
}

void JsonWriter::writeInnerComments(const CommentTree& comments) {
    CommentList inner;
    appendFlattened(inner, CommentTree(comments).takeInner());
    writeAheadOfValue(inner);
}

void JsonWriter::writeInLine(const CommentList& comments, bool spaceFirst) {
    for (const JsonComment& comment : comments) {
        out_ += std::exchange(spaceFirst, true) ? " " : "";
        out_ += comment.text;
    }
}

int JsonWriter::writeAsPlaced(const CommentList& comments, int breaks) {
    for (const JsonComment& comment : comments) {
        separate(std::max(breaks, comment.breaksBefore));
        out_ += comment.text;
        breaks = comment.breaksAfter;
    }
    return breaks;
}

void JsonWriter::separate(int breaks) {
    if (breaks == 0) {
        out_ += ' ';
        return;
    }
    out_ += breaks > 1 ? "\n" : "";
    out_ += lineBreak_;
}

} // namespace fw
