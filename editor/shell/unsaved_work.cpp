#include "editor/shell/unsaved_work.h"

#include "editor/model/document/scene_document.h"

#include <QPointer>
#include <QWidget>

namespace fw {

void UnsavedWork::commitTyping() {
    if (const QPointer<QWidget> focused = window_.focusWidget(); focused && focused->hasFocus()) {
        focused->clearFocus();
        if (focused && focused->isVisible()) {
            focused->setFocus();
        }
    }
    document_.commitGesture();
}

bool UnsavedWork::mayLeaveTab() {
    commitTyping();
    return std::all_of(discardGuards_.rbegin(), discardGuards_.rend(), [](const auto& guard) { return guard(); });
}

void UnsavedWork::addDiscardGuard(std::function<bool()> guard) {
    discardGuards_.push_back(std::move(guard));
}

bool UnsavedWork::mayCloseWindow() {
    return mayLeaveTab() &&
           std::all_of(closeGuards_.rbegin(), closeGuards_.rend(), [](const auto& guard) { return guard(); });
}

void UnsavedWork::addCloseGuard(std::function<bool()> guard) {
    closeGuards_.push_back(std::move(guard));
}

} // namespace fw
