"""A form that is sent several times at once, to the real site."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

from tests.benchmarks.heavy_jobs import Desk
from tests.desk.seating import Inputs

SET_UP = """
from tests.desk.seating import play_demo
print(play_demo("d20").campaign.id)
"""


def test_a_form_sent_four_times_at_once_acts_once(installation):
    base = f"/admin/campaign/campaign/{installation.python(SET_UP).strip()}"
    installation.serve("web")
    desk = Desk(installation)
    for number in range(1, 4):
        with desk.opener.open(urljoin(installation.url, f"{base}/post/add/")) as response:
            form = Inputs(response.read().decode()).values | {"text": "Тьма"}
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda values: desk.post(f"{base}/post/add/", **values), [form] * 4))
        assert len(installation.sql("SELECT id FROM campaign_post WHERE text = 'Тьма'")) == number
