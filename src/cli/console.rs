//! Does without the console that Windows opens for a double-clicked program.
//!
//! The program stays a console program, since a shell neither waits for any other kind nor takes
//! its exit status. `windows.manifest` keeps a new Windows from opening the console at all.

use crate::assets::Error;

/// Runs a command that opens a window.
pub(super) fn without_own(command: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    #[cfg(windows)]
    return run(&mut windows::Windows, command);
    #[cfg(not(windows))]
    command()
}

/// The system's side, apart so that tests can stand in for it.
#[cfg(any(windows, test))]
trait Console {
    /// The processes that use it, this one included. With no console there are none.
    fn users(&self) -> u32;
    /// Whether standard error goes to a file or a pipe.
    fn is_redirected(&self) -> bool;
    fn close(&mut self);
    /// Shows a message box.
    fn alert(&mut self, text: &str);
}

#[cfg(any(windows, test))]
fn run(
    console: &mut impl Console,
    command: impl FnOnce() -> Result<(), Error>,
) -> Result<(), Error> {
    if console.users() > 1 || console.is_redirected() {
        return command();
    }
    console.close();
    command().inspect_err(|error| console.alert(&error.report()))
}

#[cfg(windows)]
mod windows {
    use std::io::{IsTerminal, stderr};
    use std::os::windows::io::AsRawHandle;
    use std::ptr::null_mut;

    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    pub(super) struct Windows;

    impl super::Console for Windows {
        fn users(&self) -> u32 {
            // SAFETY: the list has room for the one entry that is asked for.
            unsafe { GetConsoleProcessList(&mut 0, 1) }
        }

        fn is_redirected(&self) -> bool {
            let is_console = self.users() > 0 && stderr().is_terminal();
            !is_console && !stderr().as_raw_handle().is_null()
        }

        fn close(&mut self) {
            // SAFETY: these take no memory. The handles are cleared, as a file could get their numbers.
            unsafe {
                FreeConsole();
                SetStdHandle(STD_OUTPUT_HANDLE, null_mut());
                SetStdHandle(STD_ERROR_HANDLE, null_mut());
            }
        }

        fn alert(&mut self, text: &str) {
            let text: Vec<_> = text.encode_utf16().chain([0]).collect();
            // SAFETY: both texts end in a zero, and outlive the call.
            unsafe {
                MessageBoxW(null_mut(), text.as_ptr(), windows_sys::w!("unflat"), MB_ICONERROR)
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Fake {
        users: u32,
        is_redirected: bool,
        calls: Vec<String>,
    }

    impl Console for Fake {
        fn users(&self) -> u32 {
            self.users
        }

        fn is_redirected(&self) -> bool {
            self.is_redirected
        }

        fn close(&mut self) {
            self.calls.push("close".into());
        }

        fn alert(&mut self, text: &str) {
            self.calls.push(text.into());
        }
    }

    #[test]
    fn only_a_double_click_closes_the_console_and_then_an_error_gets_a_box() {
        let double_click = &["close", "error: no adapter"][..];
        for (users, is_redirected, calls) in [
            (1, false, double_click),
            (0, false, double_click),
            (2, false, &[]),
            (1, true, &[]),
            (0, true, &[]),
        ] {
            let (mut console, error) =
                (Fake { users, is_redirected, ..Fake::default() }, Error::new("no adapter"));
            assert_eq!(run(&mut console, || Err(error.clone())), Err(error));
            assert_eq!(console.calls, calls, "{users}, {is_redirected}");
        }
    }
}
