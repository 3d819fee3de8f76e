#include "editor/shell/notices.h"

#include "editor/shell/docks.h"
#include "editor/widgets/notice_bar.h"

#include <QStatusBar>

namespace fw {

Notices::Notices(QStatusBar& statusBar, Docks& docks, const Theme& theme)
    : statusBar_(statusBar), notice_(new NoticeBar(theme, "warning", &ThemeColors::warning)) {
    notice_->setObjectName("notice");
    docks.addBanner(notice_);
}

void Notices::showStatus(const QString& text) {
    constexpr int shownMilliseconds = 10'000;
    statusBar_.showMessage(text, shownMilliseconds);
}

bool Notices::report(const Result<void>& result) {
    if (!result) {
        showStatus(QString::fromStdString(result.error().text()));
    }
    return static_cast<bool>(result);
}

void Notices::showNotice(const QString& text, const QString& details) {
    notice_->present(text, details);
}

void Notices::withdrawNotice(const QString& text) {
    notice_->withdraw(text);
}

void Notices::clear() {
    notice_->hide();
    statusBar_.clearMessage();
}

} // namespace fw
