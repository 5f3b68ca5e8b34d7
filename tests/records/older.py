"""A record as an earlier release wrote it, to try the readers of the older formats."""

import badam_satti as bs

ADDED = {
    2: "resigned step to hidden receiver discards discard_counts blocked winners several_cards "
    "on_pass",
    3: "stock stock_size drawn hand_size",
    4: "second_rows two_packs",
    5: "names scheme",
}


def as_format(version, value):
    later = {key for since, keys in ADDED.items() if since > version for key in keys.split()}

    def without_them(data):
        if isinstance(data, list):
            return list(map(without_them, data))
        if not isinstance(data, dict):
            return data
        gone = later | {"eliminated"} if "scheme" in later & data.keys() else later
        return {key: without_them(each) for key, each in data.items() if key not in gone}

    return without_them(bs.to_dict(value)) | {"format": version}
