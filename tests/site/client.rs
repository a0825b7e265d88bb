//! A visitor who has no JavaScript: it follows redirects, keeps its secret, and fills in forms.

use serde_json::Value;
use ureq::http::Response;

pub type Answer = (u16, String);

/// Takes any status as an answer, and uses no proxy.
pub fn agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
    config.proxy(None).build().new_agent()
}

pub fn answer(response: Result<Response<ureq::Body>, ureq::Error>) -> Answer {
    let mut response = response.unwrap();
    let body = response.body_mut().read_to_vec().unwrap();
    (response.status().as_u16(), String::from_utf8_lossy(&body).into())
}

/// What stands between each `start` and the next `end`, with HTML's escapes undone.
pub fn between(text: &str, start: &str, end: &str) -> Vec<String> {
    let unescaped = |part: &str| {
        ['<', '>', '"', '\'', '&'].iter().fold(part.to_owned(), |text, &sign| {
            text.replace(&format!("&#{};", sign as u32), &sign.to_string())
        })
    };
    text.split(start).skip(1).map(|rest| unescaped(rest.split(end).next().unwrap())).collect()
}

/// What a page says of the last change, without its markup.
pub fn messages(page: &str) -> String {
    let shown = page.split_once("<div id=\"messages\">").unwrap().1.split("</div>").next().unwrap();
    between(&format!(">{shown}"), ">", "<")
        .join(" ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// The boxes that have a message beside them, each with that message.
pub fn mistakes(page: &str) -> Vec<(String, String)> {
    let slots = page.split("class=\"mistake\" data-for=\"").skip(1);
    let read =
        |slot: &str| (slot.split('"').next().unwrap().into(), between(slot, ">", "<").remove(0));
    slots.map(read).filter(|(_, message): &(String, String)| !message.is_empty()).collect()
}

/// A form as a page served it: where it goes, and its hidden fields.
#[derive(Clone, Debug)]
pub struct Form {
    pub action: String,
    pub fields: Vec<(String, String)>,
}

impl Form {
    /// The first on the page that posts to `action`.
    #[track_caller]
    pub fn on(page: &str, action: &str) -> Self {
        let start = format!("method=\"post\" action=\"{action}\"");
        let rest = page.split_once(&start).unwrap_or_else(|| panic!("no {action} in {page}")).1;
        let inputs = rest.split("</form>").next().unwrap().split("<input type=\"hidden\"").skip(1);
        let field =
            |input| ["name=\"", "value=\""].map(|key| between(input, key, "\"").remove(0)).into();
        Self { action: action.into(), fields: inputs.map(field).collect() }
    }

    pub fn with(mut self, typed: &[(&str, &str)]) -> Self {
        self.fields.extend(typed.iter().map(|&(name, value)| (name.into(), value.into())));
        self
    }
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub cookie: String,
}

impl Client {
    pub fn at(url: &str) -> Self {
        Self { url: url.into(), cookie: String::new() }
    }

    /// Someone who has opened this secret link.
    #[track_caller]
    pub fn joined(link: &str) -> Self {
        let response = agent().get(link).call().unwrap();
        let cookie = response.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        Self { url: link.split("/join/").next().unwrap().into(), cookie: cookie.into() }
    }

    fn followed(&self, response: Result<Response<ureq::Body>, ureq::Error>) -> Answer {
        match response.as_ref().unwrap().headers().get("location") {
            Some(location) => self.get(location.to_str().unwrap()),
            None => answer(response),
        }
    }

    pub fn get(&self, path: &str) -> Answer {
        let request = agent().get(format!("{}{path}", self.url));
        self.followed(request.header("cookie", &self.cookie).call())
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }

    pub fn post(&self, path: &str, form: &[(&str, &str)]) -> Answer {
        let body = serde_urlencoded::to_string(form).unwrap();
        self.post_as(path, "application/x-www-form-urlencoded", body.as_bytes())
    }

    pub fn post_as(&self, path: &str, kind: &str, body: &[u8]) -> Answer {
        let request = agent().post(format!("{}{path}", self.url)).content_type(kind);
        self.followed(request.header("cookie", &self.cookie).send(body))
    }

    #[track_caller]
    pub fn form(&self, page: &str, action: &str) -> Form {
        Form::on(&self.get(page).1, action)
    }

    pub fn send(&self, form: &Form) -> Answer {
        let fields: Vec<_> = form.fields.iter().map(|(name, value)| (&**name, &**value)).collect();
        self.post(&form.action, &fields)
    }

    /// Opens a page, fills in one of its forms and sends it.
    #[track_caller]
    pub fn submit(&self, page: &str, action: &str, typed: &[(&str, &str)]) -> Answer {
        self.send(&self.form(page, action).with(typed))
    }

    /// As the organiser. A blank pitch means them all.
    pub fn scorers_link(&self, label: &str, pitch: &str) -> String {
        let page = self.submit("/links", "/links", &[("label", label), ("pitch", pitch)]).1;
        between(&page, "id=\"new-link\">", "<").remove(0)
    }
}
