#pragma once

#include <QObject>
#include <framewalk/result.h>

class QStatusBar;

namespace fw {

class Docks;
class NoticeBar;
class Theme;

/// Tells the user something without interrupting: in the status bar, or in a banner. All text is shown as typed.
class Notices final : public QObject {
public:
    Notices(QStatusBar& statusBar, Docks& docks, const Theme& theme);

    void showStatus(const QString& text);
    bool report(const Result<void>& result); ///< Shows an error in the status bar. True if there is none.
    /// In a banner, until it is dismissed or the document is replaced. A button shows the `details`.
    void showNotice(const QString& text, const QString& details = {});
    void withdrawNotice(const QString& text);
    void clear();

private:
    QStatusBar& statusBar_;
    NoticeBar* notice_;
};

} // namespace fw
