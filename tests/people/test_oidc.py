import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.people.members import PASSWORD, Member, browser_at, entries, is_in
from tests.server import ok


def claims(email, verified=True, **more):
    return {"sub": uuid.uuid4().hex, "email": email, "email_verified": verified} | more


@pytest.fixture
def arrive(server, provider):
    """The name that these claims sign in as, or None."""

    def follow(claimed, web=None):
        provider.claims, started = claimed, browser_at(server)
        consent = started.get("/auth/oauth/generic", follow_redirects=True).text
        web = web or started
        ended = web.get(re.search('href="(.*)"', consent)[1], follow_redirects=True)
        assert is_in(web) != ("did not go through" in ended.text)
        return web.get("/user").json().get("display_name")

    return follow


def test_a_colleague_joins_in_a_browser_and_stays_out_once_removed(server, provider, page):
    def through_the_provider():
        page.get_by_role("link", name="Sign in with your organisation").click()
        page.get_by_role("link", name="Allow").click()

    provider.claims = claims("Colleague@example.org")
    page.goto(server.url)
    through_the_provider()
    expect(page.locator("#upload-button")).to_be_enabled()
    joined = ok(server.api.get("/api/users/colleague@example.org"))
    assert (joined["admin"], joined["identity"]) == (False, f"generic:{provider.claims['sub']}")
    path = f"{server.url}/chat/account/password"
    assert page.request.post(path, data={"password": PASSWORD, "again": PASSWORD}).status == 403

    ok(server.api.delete("/api/users/colleague@example.org?data=delete"))
    through_the_provider()  # the open page has gone back to signing in by itself
    expect(page.get_by_role("alert")).to_contain_text("did not go through")


@pytest.mark.parametrize(
    "claimed",
    [
        claims("outsider@example.com"),
        claims("outsider@notexample.org"),
        claims("example.org"),
        claims("unproven@example.org", verified=False),
        claims("unproven@example.org", verified="false"),
        claims("no-subject@example.org", sub=""),
    ],
    ids=lambda claimed: claimed["email"],
)
def test_only_those_whom_the_operator_named_may_join(arrive, claimed):
    assert arrive(claimed) is None


def test_a_name_at_the_provider_never_leads_to_a_local_account(server, arrive):
    local = Member(server, name="local@example.org")
    same_names = claims(local.name, preferred_username=local.name, name=local.name)
    assert re.fullmatch(r"local@example\.org-\w{6}", name := arrive(same_names))
    assert arrive(same_names | {"email": "renamed@example.com"}) == name
    assert arrive(claims("owner", sub="owner", preferred_username="owner")) is None


def test_an_invitation_is_used_once_and_needs_a_verified_address(server, arrive):
    invited = Member(server, oidc="Guest@example.com")
    assert arrive(claims("guest@example.com", verified=False)) is None
    assert arrive(first := claims("guest@example.com")) == invited.name
    assert arrive(claims("guest@example.com")) is None  # the address has passed to someone else
    assert arrive(first) == invited.name


def test_an_admin_admits_a_subject_that_the_log_shows(server, arrive, member):
    assert arrive(claimed := {"sub": "no-email"}) is None
    identity = entries(server, event="sign_in_failed")[0]["subject"]
    ok(server.api.patch(f"/api/users/{member.name}", json={"oidc": identity}))
    assert arrive(claimed) == member.name


def test_a_providers_answer_works_only_in_the_browser_that_asked(server, arrive):
    assert arrive(claims("planted@example.org"), browser_at(server)) is None
