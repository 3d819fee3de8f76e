#include "serialization/json/comment_reader.h"

#include "core/base/text.h"
#include "serialization/json/json_document.h"
#include "serialization/json/json_syntax.h"

#include <algorithm>

namespace fw {
namespace {

/// Without the zero byte that may end a line comment, and with LF for each kind of line break.
std::string commentText(std::string_view written) {
    std::string text;
    for (std::size_t at = 0; at < written.size(); ++at) {
        if (written[at] != '\0' && written.substr(at, 2) != "\r\n") {
            text += written[at] == '\r' ? '\n' : written[at];
        }
    }
    return text;
}

/// Walks the text by itself, so that a parse of a file without comments pays nothing for them.
class CommentReader {
public:
    explicit CommentReader(const TextSource& source) : source_(source), text_(source.text()) {}

    Result<Comments> read() {
        CommentTree root;
        root.before = readGap().comments;
        readValue(root);
        root.after = readGap().comments;
        if (pastLimit_) {
            return source_.at(*pastLimit_,
                              "there are more comments and commented values than the limit of " + countText(mostParts));
        }
        return commentsFrom(std::move(root));
    }

private:
    static constexpr std::size_t mostParts = 8'000'000; // About 2 GiB.

    /// What stands between two keys, values or brackets.
    struct Gap {
        CommentList comments;
        std::size_t aheadOfComma = 0;
        bool spansLines = false;

        CommentList takeFirst(std::size_t count) {
            const auto end = comments.begin() + static_cast<std::ptrdiff_t>(count);
            CommentList first(std::make_move_iterator(comments.begin()), std::make_move_iterator(end));
            comments.erase(comments.begin(), end);
            return first;
        }

        /// Those that end the line on which the gap starts.
        CommentList takeLineEnd() {
            const auto next = std::ranges::find_if(comments, [](const JsonComment& it) { return it.breaksBefore > 0; });
            return takeFirst(spansLines ? static_cast<std::size_t>(next - comments.begin()) : 0);
        }
    };

    bool mayKeepAnother() {
        if (++parts_ > mostParts && !pastLimit_) {
            pastLimit_ = at_;
        }
        return !pastLimit_;
    }

    Gap readGap() {
        Gap gap;
        int breaks = 0;
        const auto breakLine = [&] {
            gap.spansLines = true;
            breaks = std::min(breaks + 1, 2);
            if (!gap.comments.empty()) {
                gap.comments.back().breaksAfter = breaks;
            }
        };
        while (at_ < text_.size()) {
            const char letter = text_[at_];
            if (letter == '/') {
                const std::size_t start = std::exchange(at_, skipComment(text_, at_));
                if (mayKeepAnother()) {
                    gap.comments.push_back({commentText(text_.substr(start, at_ - start)), std::exchange(breaks, 0)});
                }
                if (text_[start + 1] == '/' && (at_ == text_.size() || text_[at_ - 1] == '\0')) {
                    breakLine();
                }
                continue;
            }
            if (letter == '\n' || (letter == '\r' && text_.substr(at_, 2) != "\r\n")) {
                breakLine();
            } else if (letter == ',') {
                gap.aheadOfComma = gap.comments.size();
            } else if (letter != ' ' && letter != '\t' && letter != '\r' && letter != ':') {
                break;
            }
            ++at_;
        }
        return gap;
    }

    void readValue(CommentTree& tree) {
        if (text_[at_] == '[' || text_[at_] == '{') {
            readItems(tree);
        } else if (text_[at_] == '"') {
            at_ = skipString(text_, at_);
        } else {
            at_ = std::min(text_.find_first_of(",]}/ \t\r\n", at_), text_.size());
        }
    }

    void readItems(CommentTree& container) {
        const bool hasKeys = text_[at_++] == '{';
        const auto atEnd = [this] { return text_[at_] == ']' || text_[at_] == '}'; };
        Gap gap = readGap();
        container.opening = gap.takeLineEnd();
        for (std::size_t index = 0; !atEnd(); ++index) {
            const std::size_t start = at_;
            CommentTree item;
            item.before = std::move(gap.comments);
            if (hasKeys) {
                at_ = skipString(text_, at_);
                item.between = readGap().comments;
            }
            readValue(item);
            gap = readGap();
            item.after =
                gap.spansLines ? gap.takeLineEnd() : gap.takeFirst(atEnd() ? gap.comments.size() : gap.aheadOfComma);
            if (!item.empty() && mayKeepAnother()) {
                item.text = !hasKeys && text_[start] == '"' ? stringAt(start) : std::string();
                container.put(hasKeys ? ItemKey(stringAt(start)) : ItemKey(index), commentsFrom(std::move(item)));
            }
        }
        container.closing = std::move(gap.comments);
        ++at_;
    }

    std::string stringAt(std::size_t offset) {
        static_cast<void>(scratch_.parseValueAt(source_, offset)); // It was read once, so it cannot fail.
        return std::string(scratch_.root().text);
    }

    const TextSource& source_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t parts_ = 0;
    std::optional<std::size_t> pastLimit_;
    JsonDocument scratch_;
};

} // namespace

Result<Comments> readComments(const TextSource& source) {
    return CommentReader(source).read();
}

} // namespace fw
