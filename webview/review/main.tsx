import { render } from 'preact';
import '../shared/base.css';
import { host } from './host';
import { ReviewPage } from './page';
import './review.css';

void host.load().then(({ preferences, focused }) => {
  render(<ReviewPage preferred={preferences} />, document.body);
  if (focused) window.focus();
});
